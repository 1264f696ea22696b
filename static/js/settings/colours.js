// @ts-check
// The sheet's choice of Black or White. The server keeps this one, because it names the sides in what it writes.

import { csrfToken } from "../csrf.js";
import { element, setText } from "../dom.js";
import { gettext, localised } from "../i18n.js";

/**
 * @param {string} url
 * @param {HTMLDialogElement} sheet
 */
export function coloursChoice(url, sheet) {
  const [usual, white] = ["usual", "white"].map((value) => element("input", { type: "radio", name: "colours", value }));
  const labels = [element("label", {}, usual, gettext("Black")), element("label", {}, white, gettext("White"))];
  const help = element("p", { class: "help", role: "status" }, gettext("Checkers books call the second side White."));
  const row = element("fieldset", { class: "setting", disabled: "" }, element("legend", {}, gettext("Red plays against")), element("div", { class: "segments" }, ...labels), help);
  /** @type {boolean | undefined} */
  let wasWhite;
  /** @type {boolean | undefined} */
  let isWhite;

  function show() {
    [usual.checked, white.checked] = [isWhite === false, isWhite === true];
    for (const disc of sheet.querySelectorAll(".disc:not([data-colour=red])")) disc.setAttribute("data-colour", isWhite ? "white" : "black");
  }

  function fail() {
    setText(help, gettext("Changing this needs a connection."));
    show();
  }

  async function read() {
    const answer = await fetch(url, { headers: { Accept: "application/json" } });
    wasWhite = isWhite = (await answer.json()).prefers_white;
    row.disabled = false;
    show();
  }

  /** @param {string} colours */
  async function save(colours) {
    const body = new URLSearchParams({ colours, next: localised("/"), csrfmiddlewaretoken: csrfToken() });
    const answer = await fetch(url, { method: "POST", body, redirect: "manual" });
    if (answer.type !== "opaqueredirect") return fail();
    isWhite = colours === "white";
  }

  // Requests go one at a time, so that the last choice is the one kept.
  let requests = (navigator.onLine ? read() : Promise.reject()).catch(fail);
  row.addEventListener("change", () => {
    const { value } = white.checked ? white : usual;
    requests = requests.then(() => save(value)).then(show, fail);
  });
  sheet.addEventListener("close", async () => {
    await requests;
    // A page that shows no side, such as a half-written form, is left alone.
    if (isWhite !== wasWhite && document.querySelector("#rulesets, main [data-colour]")) location.reload();
  });
  return row;
}
