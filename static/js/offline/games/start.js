// @ts-check
// Starts a game on this screen from the set-up panel's fields, when the server cannot be reached.

import { rulesets } from "../../board/ruleset.js";
import { gettext } from "../../i18n.js";
import { readFen, writeFen } from "../../rules/notation.js";
import { State } from "../../rules/state.js";
import { begin, drawBallot, hasCustomStart, NO_SCORE } from "./next-games.js";
import { addressOf } from "./record.js";

/** @typedef {import("../../rules/rules.js").Ruleset} Ruleset */

/**
 * @param {FormData} fields Those of /games/new/, whose defaults are the same here. The game is always casual.
 * @returns {{address?: string, refusal?: string}}
 */
export function startOfflineGame(fields) {
  const field = (/** @type {string} */ name) => String(fields.get(name) ?? "").trim();
  const ruleset = rulesets[field("ruleset") || "american"];
  const draws = ruleset.draws.includes(field("draws")) ? field("draws") : ruleset.draws[0];
  const start = { draws, fen: field("fen") || ruleset.start.fen, quiet: Number(field("quiet")) };
  if (hasCustomStart(start, ruleset) && !isPlainlyPlayable(start, ruleset)) {
    return { refusal: gettext("That starting position needs a connection, to be checked. Clear it to play offline.") };
  }
  const aiSide = field("red") === "ai" ? "red" : field("black") === "human" ? null : "black";
  const opening = hasCustomStart(start, ruleset) ? [] : ballotFor(field("opening"), ruleset);
  const first = State.start(ruleset, start);
  const firstMove = !opening.length && first.turn !== aiSide && first.findMove(field("move"));
  const { id, refusal } = begin({
    ...start,
    ruleset: ruleset.code,
    moves: firstMove ? [field("move")] : opening,
    openingTurns: opening.length,
    aiSide,
    level: aiSide ? Number(field("level") || 2) : null,
    assisted: hasCustomStart(start, ruleset),
    series: NO_SCORE,
    pair: opening.length ? NO_SCORE : null,
    previous: null,
    continues: null,
  }, ruleset);
  return id ? { address: addressOf(id) } : { refusal };
}

/**
 * @param {string} asked
 * @param {Ruleset} ruleset
 */
function ballotFor(asked, ruleset) {
  if (asked === "ballot" && ruleset.ballots.length) return drawBallot(ruleset);
  return ruleset.ballots.find((ballot) => ballot === asked.replaceAll(",", " "))?.split(" ") ?? [];
}

/**
 * Only the server reads what people type, and says what is wrong with it. This takes a FEN as the site writes it.
 * @param {{draws: string, fen: string, quiet: number}} start
 * @param {Ruleset} ruleset
 */
function isPlainlyPlayable(start, ruleset) {
  const position = readFen(start.fen, ruleset);
  if (writeFen(position, ruleset) !== start.fen || !Number.isInteger(start.quiet) || start.quiet < 0) return false;
  // Another ruleset's first position means other squares here.
  if (start.fen !== ruleset.start.fen && Object.values(rulesets).some((other) => other.start.fen === start.fen)) return false;
  const state = State.start(ruleset, start);
  const count = (/** @type {Int8Array} */ cells, /** @type {number} */ sign) => cells.filter((piece) => Math.sign(piece) === sign).length;
  const most = count(State.start(ruleset).position.cells, 1);
  const hasUncrownedMan = position.cells.some((piece, square) => piece && piece === state.rules.crowns[square]);
  return !hasUncrownedMan && [1, -1].every((sign) => count(position.cells, sign) > 0 && count(position.cells, sign) <= most) && !state.outcome;
}
