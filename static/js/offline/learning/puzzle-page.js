// @ts-check
// Any puzzle that this device holds, without the server.

import { setText } from "../../dom.js";
import { gettext, localised, ngettext } from "../../i18n.js";
import { Runner } from "../../study/runner.js";
import { choosePuzzle } from "./choice.js";
import { showCopy } from "./copies.js";
import { currentRecord, pack } from "./pack.js";
import { dayOf } from "./results.js";

const NOTES = {
  daily: "",
  asked: "",
  other: gettext("That puzzle needs the server, so here is another."),
  again: gettext("You have tried all on this device. More come once you are online."),
};

const find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

const held = pack();
if (held) open(held);
else showCopy("none");

/** @param {import("./pack.js").Pack} held */
function open(held) {
  const [record, address] = [currentRecord(), new URL(location.href)];
  const { id, kind } = choosePuzzle(address, held, record.tried, dayOf());
  const { stage, facts } = held.puzzles[id];
  const filters = [...address.searchParams].filter(([name, value]) => value && kind === "asked" && ["theme", "grade"].includes(name));
  // So that a reload shows the same puzzle, as after the server's redirect.
  if (kind !== "daily") history.replaceState(null, "", filters.length ? `${stage.url}?${new URLSearchParams(filters)}` : stage.url);
  for (const [name, value] of filters) find(`select[name=${name}]`).value = value;
  find(".onward").setAttribute("href", localised(`/puzzles/next/?${new URLSearchParams([["after", id], ...filters])}`));
  if (kind === "daily") setText(find("h1"), gettext("Puzzle of the day"));
  setText(find("[data-progress=facts]"), record.tried.has(id) && !record.finished.has(id) ? `${facts} · ${gettext("Tried before")}` : facts);
  setText(find("[data-progress=record]"), record.puzzlesInWords);
  const left = held.nearest.filter((one) => !record.tried.has(one)).length;
  setText(find("[data-progress=left]"), ngettext("This device has {count} new puzzle.", "This device has {count} new puzzles.", left));
  find(".done-mark").hidden = !record.finished.has(id);
  const prompt = { ...stage.prompt, detail: `${NOTES[kind]} ${stage.prompt.detail}`.trim() };
  new Runner(find(".exercise")).begin([{ ...stage, prompt, offline: true }]);
}
