// @ts-check
// Asks a visitor who is busy on another page whether they will play the opponent whom their search has found.

import { element, setText } from "../dom.js";
import { gettext, localised, pgettext } from "../i18n.js";
import { toast } from "../offline/toast.js";
import { settle } from "../table/buttons.js";
import { playAlert } from "../table/sound.js";
import { onVisitorState } from "./connection.js";
import { postForm, stopSearch } from "./forms.js";

/** @type {{id: string, close(): void} | null} */
let question = null;
let hasToldOfEnd = false;

/** @param {import("./connection.js").Found} found */
function ask({ id, who, terms, answer_in: limit }) {
  const headline = gettext("Opponent found: {name}", { name: who });
  const seconds = element("span", { "aria-hidden": "true" });
  const decline = element("button", { class: "button", type: "button" }, gettext("Stop looking"));
  const accept = element("button", { class: "button primary" }, pgettext("verb", "Play"), seconds);
  const words = element("p", { id: "found-words" }, element("strong", {}, headline), " ", element("small", {}, terms));
  const form = postForm(localised("/find/accept/"), { class: "button-row" }, decline, accept);
  const box = element("div", { class: "opponent-found", role: "alertdialog", "aria-labelledby": "found-words", tabindex: "-1" }, words, form);

  const [endsAt, title, focused] = [performance.now() + limit, document.title, /** @type {HTMLElement | null} */ (document.activeElement)];
  const askingTitle = `● ${headline}`;
  const countDown = () => setText(seconds, `(${Math.max(0, Math.floor((endsAt - performance.now()) / 1000))})`);
  const timer = setInterval(countDown, 250);
  const close = () => {
    clearInterval(timer);
    if (box.contains(document.activeElement)) focused?.focus({ preventScroll: true });
    if (document.title === askingTitle) document.title = title;
    box.remove();
  };
  decline.addEventListener("click", () => {
    if (decline.ariaDisabled === "true") return;
    stopSearch();
    close();
  });
  countDown();
  document.body.append(box);
  document.title = askingTitle;
  [decline, accept].forEach(settle);
  // The box and not a button, or a key that was meant for the board would answer.
  box.focus({ preventScroll: true });
  playAlert();
  return { id, close };
}

onVisitorState((state) => {
  // A search's own page answers by itself.
  const search = document.querySelector(".find") ? null : state?.search;
  const found = search?.found?.has_accepted ? null : search?.found;
  if (question?.id !== found?.id) {
    question?.close();
    question = found ? ask(found) : null;
  }
  if (search?.ended && !hasToldOfEnd) {
    toast(search.ended, element("a", { class: "button", href: search.url }, gettext("Look again")));
    stopSearch();
  }
  if (state) hasToldOfEnd = Boolean(search?.ended);
});
