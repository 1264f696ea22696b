// What a study page says about the position shown.

import { sideName } from "../board/ruleset.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { countedOut } from "../match/draws.js";
import { describeTime } from "./draft.js";

// Each has a word for the move list, and a headline.
export const GRADES = {
  best: [pgettext("move", "best"), (turn) => gettext("{side}’s {move} was the best move.", turn)],
  good: [pgettext("move", "good"), (turn) => gettext("{side}’s {move} was a good move.", turn)],
  neutral: ["", (turn) => gettext("{side}’s {move} was not the best.", turn)],
  forced: [pgettext("move", "forced"), (turn) => gettext("{side}’s {move} was forced.", turn)],
  ballot: [pgettext("move", "ballot"), (turn) => gettext("{side}’s {move} was part of the ballot.", turn)],
  inaccuracy: [pgettext("move", "inaccuracy"), (turn) => gettext("{side}’s {move} was an inaccuracy.", turn)],
  mistake: [pgettext("move", "mistake"), (turn) => gettext("{side}’s {move} was a mistake.", turn)],
  blunder: [pgettext("move", "blunder"), (turn) => gettext("{side}’s {move} was a blunder.", turn)],
};

export function verdictStatus({ side, move }, verdict, isTurningPoint) {
  const [, judge] = GRADES[verdict.grade];
  const headline = [isTurningPoint && gettext("The game turned here."), judge({ side: sideName(side), move })].filter(Boolean).join(" ");
  const tone = { inaccuracy: "", mistake: "bad", blunder: "bad" }[verdict.grade] ?? "calm";
  return { headline, detail: [verdict.sentence, verdict.better && gettext("{move} was better.", { move: verdict.better })].filter(Boolean).join(" "), tone };
}

export function positionStatus(position, { outcome }, detail) {
  const result = outcome && (outcome.winner ? gettext("{side} has won.", { side: sideName(outcome.winner) }) : gettext("A draw."));
  return { headline: result || gettext("{side} to move.", { side: sideName(position.turn) }), detail, tone: "calm" };
}

export const limitReached = ({ outcome, countdown }) => (outcome.reason === countdown?.reason ? countedOut(countdown) : "");

export function draftOffer([latest, ...others]) {
  const sentences = [gettext("You have unsaved analysis from {time}.", { time: describeTime(latest.at) })];
  if (others.length) sentences.push(ngettext("Your library lists {count} more.", "Your library lists {count} more.", others.length));
  return { detail: sentences.join(" "), actions: ["open-draft"] };
}

export function engineSummary({ assessment, outcome, failure }) {
  if (outcome) return gettext("The game is over in this position.");
  return assessment ? `${assessment}.` : (failure ?? gettext("The engine is thinking…"));
}
