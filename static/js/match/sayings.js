// @ts-check
// The set phrases and reactions that players can send. Each stands for a few seconds in its speaker's row.

import { element, onActions, setAvailable, setText, svgElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { changeSetting, onSettingChange, setting } from "../settings/settings.js";
import { announce } from "../table/announcer.js";
import { playerName } from "./phrases.js";

const SHOWN_MS = 7000;
const FACE = "M12 2a10 10 0 1 0 .01 0M9 8.5v1.5M15 8.5v1.5";

/** @type {Record<string, [words: string, outline?: string]>} As games/play/courtesies.py names them. */
const SAYINGS = {
  hello: [gettext("Hello")],
  good_luck: [gettext("Good luck")],
  nice_move: [gettext("Nice move")],
  oops: [gettext("Oops")],
  thanks: [gettext("Thank you")],
  good_game: [gettext("Good game")],
  thumbs_up: [gettext("Thumbs up"), "M3 11h4v9H3zM7 11l4-8c3 0 3 3 2 6h6c2 0 2 2 1.7 3l-1.7 6c-.3 1.3-1 2-2.5 2H7"],
  smile: [gettext("Smile"), `${FACE}M8 14.5c2 3 6 3 8 0`],
  surprise: [gettext("Surprise"), `${FACE}M12 13.5a2 2.2 0 1 0 .01 0`],
  sad: [gettext("Sad"), `${FACE}M8.5 16.5c2-2.5 5-2.5 7 0`],
};

/** @param {string} phrase A reaction is drawn, since not every device has pictures among its letters. */
function contentOf(phrase) {
  const [words, outline] = SAYINGS[phrase];
  return outline ? svgElement("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svgElement("path", { d: outline })) : words;
}

export class Sayings {
  /** @type {Map<string, {phrase: string, timer: number}>} By side. */
  #showing = new Map();
  #heard;

  /**
   * @param {HTMLElement} root
   * @param {import("./model.js").MatchModel} model
   * @param {(command: object) => void} send
   * @param {AbortSignal} signal
   */
  constructor(root, model, send, signal) {
    this.root = root;
    this.model = model;
    const said = model.state.phrases ?? [];
    // In a slow game, the opponent's last words may have come while the player was away.
    this.#heard = said.length - Number(model.isSlow && said.length > 0 && said.at(-1).side !== model.ownSide);
    this.menu = /** @type {HTMLElement | null} */ (root.querySelector(".sayings"));
    this.menu?.prepend(...Object.entries(SAYINGS).map(([phrase, [words, outline]]) =>
      element("button", { class: `button${outline ? " reaction" : ""}`, type: "button", "data-action": "say", value: phrase, "aria-label": words }, contentOf(phrase))));
    onActions(root, {
      say: (/** @type {HTMLButtonElement} */ { value: phrase }) => {
        this.menu?.hidePopover();
        send({ type: "say", phrase });
        this.#begin(model.ownSide, phrase);
      },
      mute: () => changeSetting("phrases", !setting("phrases")),
    });
    signal.addEventListener("abort", onSettingChange(() => this.#draw()));
  }

  /** @param {boolean} connected */
  show(connected) {
    const { model } = this;
    const said = model.state.phrases ?? [];
    for (const { side, phrase } of said.slice(this.#heard)) {
      if (side === model.ownSide || !setting("phrases") || !SAYINGS[phrase]) continue;
      announce(gettext("{name} says: {words}.", { name: playerName(model, side), words: SAYINGS[phrase][0] }));
      this.#begin(side, phrase);
    }
    this.#heard = said.length;
    for (const button of this.root.querySelectorAll("[data-action=say]")) setAvailable(button, connected && model.allows("say"));
    this.#draw();
  }

  /** @type {(side: string, phrase: string) => void} */
  #begin(side, phrase) {
    clearTimeout(this.#showing.get(side)?.timer);
    const timer = setTimeout(() => this.#showing.delete(side) && this.#draw(), SHOWN_MS);
    this.#showing.set(side, { phrase, timer });
    this.#draw();
  }

  #draw() {
    for (const row of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(".player"))) {
      const { side = "" } = row.dataset;
      const phrase = ((side === this.model.ownSide || setting("phrases")) && this.#showing.get(side)?.phrase) || "";
      const bubble = /** @type {HTMLElement} */ (row.querySelector(".saying"));
      if (phrase && bubble.dataset.phrase !== phrase) bubble.replaceChildren(contentOf(phrase));
      bubble.dataset.phrase = phrase;
      bubble.hidden = !phrase;
    }
    const mute = this.menu?.querySelector("[data-action=mute]");
    if (mute) setText(mute, setting("phrases") ? gettext("Mute opponents") : gettext("Unmute opponents"));
  }
}
