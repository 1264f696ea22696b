// @ts-check
// The cached front page is for any day, so its card of today's puzzle is filled from the device's puzzles.

import { rulesets } from "../board/ruleset.js";
import { smallBoard } from "../board/small-board.js";
import { element } from "../dom.js";
import { gettext, localised, ngettext } from "../i18n.js";
import { currentRecord, pack } from "../offline/learning/pack.js";
import { dayOf } from "../offline/learning/results.js";

export function showDevicePuzzle() {
  const card = document.querySelector("[data-anonymous] .puzzle-card");
  if (!card) return;
  const { streak, finished } = currentRecord();
  const id = pack()?.daily[dayOf()] ?? "";
  const stage = pack()?.puzzles[id]?.stage;
  if (stage) {
    const ruleset = rulesets[stage.ruleset];
    const turn = stage.fen.startsWith(ruleset.sides.red.letter) ? "red" : "black";
    card.querySelector(".small-board")?.replaceWith(smallBoard(ruleset, stage.fen, turn));
    card.setAttribute("href", localised(`/puzzles/?ruleset=${ruleset.code}`));
  }
  if (finished.has(id)) card.querySelector(".task")?.replaceWith(element("small", { class: "solved" }, gettext("Solved")));
  if (streak) card.querySelector(".row-main")?.append(element("small", { class: "streak" }, ngettext("{count}-day streak", "{count}-day streak", streak)));
}
