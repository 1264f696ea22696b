// @ts-check
// The browser's AI, for pages. It thinks in a worker, one question at a time. Every promise settles, even if the worker dies.

import { address } from "./worker.js";

/** @typedef {import("./answers.js").Game} Game */

// No answer takes more than a few seconds, but the first may wait for a slow network.
const PATIENCE_MS = 20_000;

/** @type {Worker | null} */
let worker = null;
/** @type {Promise<unknown>} */
let lastAnswer = Promise.resolve();

/** @type {(game: Game, level: number) => Promise<string>} */
export const chooseMove = (game, level) => ask("chooseMove", game, level);

/** @type {(game: Game) => Promise<string>} */
export const hint = (game) => ask("hint", game);

/** @type {(game: Game, move: string) => Promise<{move: string, ply: number, line: string[], lost: number} | null>} The warning, if the move loses a piece. */
export const coach = (game, move) => ask("coach", game, move);

/** @type {(game: Game, side?: string) => Promise<boolean>} `side` is the AI's: by default, the one that is not to move. */
export const acceptsDraw = (game, side) => ask("acceptsDraw", game, side);

/** @type {(game: Game, winner: string) => Promise<{ply: number, move: string, better: string} | null>} The loser's mistake. `ply` counts from 1. */
export const decidingMove = (game, winner) => ask("decidingMove", game, winner);

/**
 * @param {string} question
 * @param {...unknown} details
 * @returns {Promise<any>}
 */
function ask(question, ...details) {
  // The game may go on while the question waits.
  const message = structuredClone({ question, details });
  // A phone may end a worker in the background, so a new one gets a second try.
  const answer = lastAnswer.then(() => askWorker(message).catch(() => askWorker(message)));
  lastAnswer = answer.catch(() => {});
  return answer;
}

/** @param {object} message */
async function askWorker(message) {
  const asked = (worker ??= new Worker(address, { type: "module" }));
  const { port1, port2 } = new MessageChannel();
  let timer;
  try {
    return await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error("The AI did not answer.")), PATIENCE_MS);
      asked.onerror = () => reject(new Error("The AI could not be started."));
      port1.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.answer));
      asked.postMessage(message, [port2]);
    });
  } catch (error) {
    // A worker remembers that a module failed to load, and would never try it again.
    asked.terminate();
    worker = null;
    throw error;
  } finally {
    clearTimeout(timer);
    port1.close();
  }
}
