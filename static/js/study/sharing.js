// @ts-check
// Taking the work elsewhere: into a collection, a PDN file or a picture. It also says how saving stands.

import { downloadPicture } from "../board/picture.js";
import { writeFen } from "../board/position.js";
import { onActions, setAvailable, setText } from "../dom.js";
import { download } from "../download.js";
import { gettext } from "../i18n.js";
import { recallOwn, rememberOwn } from "../offline/device.js";
import { announce } from "../table/announcer.js";
import { settle } from "../table/buttons.js";
import { ask } from "./ask.js";

/** @type {Record<import("./saving.js").State, [short: string, long: string]>} */
const WORDS = {
  unchanged: ["", ""],
  draft: [gettext("Not saved"), gettext("This browser keeps your changes for 30 days, and your library lists them. Save them to keep them for good.")],
  unkept: [gettext("Not saved"), gettext("This browser has no room for your changes. Save them before you leave the page.")],
  saving: [gettext("Saving…"), gettext("Your changes are saved as you make them.")],
  saved: [gettext("Saved"), gettext("Your changes are saved as you make them.")],
  waiting: [gettext("Not saved yet"), gettext("This page will keep trying.")],
  refused: [gettext("Not saved"), ""],
  conflict: [gettext("Not saved"), ""],
};

export class Sharing {
  /**
   * @param {HTMLElement} root
   * @param {any} page
   */
  constructor(root, page) {
    this.root = root;
    this.page = page;
    /** @type {import("./saving.js").Saving} */
    this.saving = page.saving;
    this.dialog = /** @type {HTMLDialogElement} */ (root.querySelector(".save-dialog"));
    this.conflict = /** @type {HTMLDialogElement} */ (root.querySelector(".conflict-dialog"));
    this.form = /** @type {HTMLFormElement} */ (this.dialog.querySelector("form"));
    const into = /** @type {HTMLSelectElement} */ (this.form.querySelector("select"));
    const last = recallOwn("collection", null);
    if ([...into.options].some(({ value }) => value === last)) into.value = last;
    this.usualAdvice = this.#find(".saving-advice").textContent;
    this.form.addEventListener("submit", (event) => (event.preventDefault(), this.#save()));
    onActions(root, {
      save: () => this.#open(this.dialog),
      close: () => [this.dialog, this.conflict].forEach((dialog) => dialog.close()),
      discard: () => (this.saving.forget(), location.reload()),
      "download-pdn": (/** @type {HTMLElement} */ button) => this.#once(button, () => this.#downloadPdn(root.dataset.pdnUrl)),
      "download-review": (/** @type {HTMLElement} */ button) => this.#once(button, () => this.#downloadPdn(button.dataset.url, "-reviewed")),
      picture: (/** @type {HTMLElement} */ button) => this.#once(button, () => downloadPicture(page.board, page.node.position.turn)),
    });
    this.show();
    if (location.hash !== "#save") return;
    history.replaceState(null, "", location.pathname + location.search);
    this.#open(this.dialog);
  }

  show() {
    const { state, failure } = this.saving;
    const [short, long] = WORDS[state];
    const label = this.#find(".saving-state");
    const isNews = label.dataset.state !== state;
    label.dataset.state = state;
    setText(label, short);
    const advice = ["waiting", "refused", "conflict"].includes(state) ? `${failure} ${long}`.trim() : long;
    setText(this.#find(".saving-advice"), advice || this.usualAdvice);
    if (isNews && state === "conflict" && !this.dialog.open) this.#open(this.conflict);
    if (isNews && state === "refused") this.#complain(gettext("Your last change was not saved."), failure);
    if (isNews && ["waiting", "unkept"].includes(state)) announce(advice);
  }

  /** @param {HTMLDialogElement} dialog It may open under the second half of a double tap. */
  #open(dialog) {
    this.conflict.close();
    dialog.showModal();
    dialog.querySelectorAll("button").forEach(settle);
  }

  async #save() {
    const [button, fault] = [this.#find(".save-dialog .primary"), this.#find(".save-dialog [role=alert]")];
    if (button.ariaDisabled === "true") return;
    setAvailable(button, false);
    setText(fault, "");
    try {
      const { url, collection } = await this.saving.saveAsNew(this.form.action, Object.fromEntries(new FormData(this.form)));
      rememberOwn("collection", collection);
      location.assign(`${url}?${new URLSearchParams({ at: writeFen(this.page.node.position) })}`);
    } catch (error) {
      setText(fault, /** @type {Error} */ (error).message);
      setAvailable(button, true);
    }
  }

  /** @param {string | undefined} url */
  async #downloadPdn(url, suffix = "") {
    const { pdn } = await ask(url, { pdn: this.saving.pdn });
    download(new Blob([pdn], { type: "application/x-pdn" }), `${this.root.dataset.fileName}${suffix}.pdn`);
  }

  /**
   * @param {HTMLElement} button
   * @param {() => Promise<void>} work
   */
  #once(button, work) {
    settle(button);
    work().catch((error) => this.#complain(gettext("The download failed."), error.message));
  }

  /**
   * @param {string} headline
   * @param {string} detail
   */
  #complain(headline, detail) {
    this.page.notify({ headline, detail, tone: "bad" });
    setText(this.#find(".saving-advice"), `${headline} ${detail}`);
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }
}
