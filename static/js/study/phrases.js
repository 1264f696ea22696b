// What a study page says about the position shown.

import { sideName } from "../table/words.js";
import { describeTime } from "./draft.js";

const GRADES = {
  best: "the best move",
  good: "a good move",
  neutral: "not the best",
  forced: "forced",
  ballot: "part of the ballot",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};

export function verdictStatus(turn, verdict, isTurningPoint) {
  const headline = `${isTurningPoint ? "The game turned here. " : ""}${sideName(turn.side)}’s ${turn.move} was ${GRADES[verdict.grade]}.`;
  const tone = { inaccuracy: "", mistake: "bad", blunder: "bad" }[verdict.grade] ?? "calm";
  return { headline, detail: [verdict.sentence, verdict.better && `${verdict.better} was better.`].filter(Boolean).join(" "), tone };
}

export function positionStatus(position, { outcome }, detail) {
  const result = outcome && (outcome.winner ? `${sideName(outcome.winner)} has won.` : "A draw.");
  return { headline: result || `${sideName(position.turn)} to move.`, detail, tone: "calm" };
}

export function draftOffer([latest, ...others]) {
  const more = others.length ? ` Your library lists ${others.length} more.` : "";
  return { detail: `You have unsaved analysis from ${describeTime(latest.at)}.${more}`, actions: ["open-draft"] };
}

export function engineSummary({ assessment, outcome, failure }) {
  if (outcome) return "The game is over in this position.";
  return assessment ? `${assessment}.` : (failure ?? "The engine is thinking…");
}
