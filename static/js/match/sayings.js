// @ts-check
// The set phrases and reactions that players can send. Each stands for a few seconds in its speaker's row.

import { element, onActions, setAvailable, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { changeSetting, onSettingChange, setting } from "../settings/settings.js";
import { announce } from "../table/announcer.js";
import { playerName } from "./phrases.js";

const SHOWN_MS = 7000;

/** @type {Record<string, [words: string, picture?: string]>} As games/play/courtesies.py names them. */
const SAYINGS = {
  hello: [gettext("Hello")],
  good_luck: [gettext("Good luck")],
  nice_move: [gettext("Nice move")],
  oops: [gettext("Oops")],
  thanks: [gettext("Thank you")],
  good_game: [gettext("Good game")],
  thumbs_up: [gettext("Thumbs up"), "👍"],
  applause: [gettext("Applause"), "👏"],
  smile: [gettext("Smile"), "🙂"],
  surprise: [gettext("Surprise"), "😮"],
};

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
    this.menu?.querySelector("div")?.append(...Object.entries(SAYINGS).map(([phrase, [words, picture]]) =>
      element("button", { class: `button${picture ? " reaction" : ""}`, type: "button", "data-action": "say", value: phrase, "aria-label": words }, picture ?? words)));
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
      const [words = "", picture] = ((side === this.model.ownSide || setting("phrases")) && SAYINGS[this.#showing.get(side)?.phrase ?? ""]) || [];
      const bubble = /** @type {HTMLElement} */ (row.querySelector(".saying"));
      setText(bubble, picture ?? words);
      bubble.hidden = !words;
    }
    const mute = this.menu?.querySelector("[data-action=mute]");
    if (mute) setText(mute, setting("phrases") ? gettext("Mute opponents") : gettext("Unmute opponents"));
  }
}
