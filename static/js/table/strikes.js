// @ts-check
// What each event sounds like.

import { BAR, BOARD, PIECE } from "./wood.js";

/** @typedef {import("./wood.js").Strike} Strike */
/** @typedef {{landings: number[], captures: boolean, crownedAt: number | null}} Timeline In milliseconds from now. */

const varied = (/** @type {number} */ value) => value * (0.95 + 0.1 * Math.random());

/** @type {(pitches: number[], gap: number, volume: number, start?: number) => Strike[]} */
const tune = (pitches, gap, volume, start = 0) => pitches.map((pitch, index) => ({ wood: BAR, pitch, at: start + index * gap, volume }));

/**
 * Each hop of a capture clicks a little higher than the last.
 * @param {Timeline} timeline
 * @returns {Strike[]}
 */
export function moveStrikes({ landings, captures, crownedAt }) {
  const strikes = landings.flatMap((ms, hop) => [
    { wood: BOARD, pitch: varied(captures ? 255 : 290), at: ms / 1000, volume: varied(captures ? 0.5 : 0.42) },
    ...(captures ? [{ wood: PIECE, pitch: varied(1150 * 1.06 ** hop), at: ms / 1000 + 0.035, volume: varied(0.3) }] : []),
  ]);
  if (crownedAt === null) return strikes;
  return [...strikes, { wood: PIECE, pitch: varied(950), at: crownedAt / 1000, volume: 0.4 }, ...tune([784, 1047, 1568], 0.075, 0.17, crownedAt / 1000 + 0.04)];
}

export const TUNES = {
  alert: tune([587, 784], 0.12, 0.22),
  warning: [0, 0.14, 0.28].map((at) => ({ wood: PIECE, pitch: 1320, at, volume: 0.4 })),
  win: [...tune([523, 659, 784], 0.1, 0.2), ...tune([784, 1047, 1319], 0.015, 0.15, 0.36)],
  loss: tune([440, 392, 330], 0.19, 0.18),
  draw: tune([523, 523], 0.19, 0.18),
};
