// @ts-check
// After the site is restored from a backup, a new connection may bring a state from before the one on the page.

/** @typedef {{version: number, status: string, moves: string[], you: string[]}} State */

const STAGES = ["waiting", "playing", "over"];

/**
 * The same version can mean other moves, since the restored game has counted on from its old one.
 * @param {State} state
 * @param {State} known
 */
export function hasGoneBack(state, known) {
  return state.version < known.version || (state.version === known.version && String(state.moves) !== String(known.moves));
}

/**
 * A page that was made for a later stage of the game, or for a watcher, lacks parts that this state needs.
 * @param {State} state
 * @param {State} known
 */
export function needsNewPage(state, known) {
  return STAGES.indexOf(state.status) < STAGES.indexOf(known.status) || state.you.length > known.you.length;
}
