// @ts-check
// A game on this device as the `state` message that games/play/snapshots.py would send.

import { State } from "../../rules/state.js";
import { actionsOf, opponent, SUPPORTED } from "./policy.js";
import { withResult } from "./record.js";

/**
 * @typedef {import("./record.js").Game} Game
 * @typedef {import("../../rules/rules.js").Ruleset} Ruleset
 */

const ONLY_WITH_THE_SERVER = [
  "challenge", "code", "correction", "opening", "presence",
  "takeback_offer", "takeback_turns", "rematch_offer", "play_on_offer",
  "time_control", "clock", "clock_running", "expires_in", "time_limit", "missed_limit",
];

/** @type {(game: import("./record.js").Terms, ruleset: Ruleset) => State} */
export const replay = (game, ruleset) => State.start(ruleset, game).play(game.moves);

/**
 * @param {Game} game
 * @param {Ruleset} ruleset
 * @param {object} players
 * @param {string | null} event
 */
export function snapshot(game, ruleset, players, event = null) {
  const state = replay(game, ruleset);
  const { outcome, aiSide } = game;
  return {
    ...Object.fromEntries(ONLY_WITH_THE_SERVER.map((name) => [name, null])),
    type: "state",
    offline: true,
    version: game.version,
    status: outcome ? "over" : "playing",
    mode: "screen",
    kind: "screen",
    source: "screen",
    rated: false,
    guest_made_casual: false,
    conditionals: [],
    lag: { red: null, black: null },
    holidays: {},
    phrases: [],
    players,
    you: aiSide ? [opponent(aiSide)] : ["red", "black"],
    supported_actions: SUPPORTED,
    actions: actionsOf(game, state.turn),
    ruleset: game.ruleset,
    draws: game.draws,
    assisted: game.assisted,
    start_fen: game.fen,
    start_quiet: game.quiet,
    opening_turns: game.openingTurns,
    moves: game.moves,
    ply: game.moves.length,
    fen: state.fen,
    turn: state.turn,
    ...(outcome ? { legal: [], forbidden: {} } : state.choices()),
    quiet: state.quiet,
    quiet_limit: state.quietLimit,
    countdown: state.countdown,
    draw_offer: game.drawOffer,
    declined_offer: game.declinedOffer && { side: game.declinedOffer, type: "draw" },
    outcome,
    series: withResult(game.series, outcome),
    pair: game.pair && withResult(game.pair, outcome),
    rematch: game.rematch,
    continues: game.continues,
    event,
  };
}
