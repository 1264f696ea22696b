// @ts-check
// Sends the device's results to the server, and tops up its puzzles.

import { csrfToken } from "../../csrf.js";
import { localised } from "../../i18n.js";
import { timeZone } from "../../study/ask.js";
import { circumstances, notePackFetched } from "./due.js";
import { keepPack, pack } from "./pack.js";
import { forget, results } from "./results.js";

// As in games/offline/learning/results.py.
const MOST_AT_ONCE = 100;
const PATIENCE_MS = 30_000;

/** Rejects if the server cannot be reached, and then keeps all for the next time. */
export async function syncLearning() {
  const waiting = results();
  do await exchange(waiting.splice(0, MOST_AT_ONCE));
  while (waiting.length);
}

/** @param {import("./results.js").Result[]} sent */
async function exchange(sent) {
  const [old, asked] = [pack(), circumstances()];
  const held = old?.puzzles ?? {};
  const query = new URLSearchParams({ edition: old?.edition ?? "", held: Object.keys(held).join(" "), opened: asked.opened, tz: timeZone() });
  const post = { method: "POST", body: JSON.stringify(sent), headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() } };
  const response = await fetch(localised(`/offline/learning/?${query}`), { ...(sent.length ? post : {}), signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const fresh = await response.json();
  for (const id of Object.keys(fresh.puzzles)) fresh.puzzles[id] ??= held[id];
  // One that was refused is dropped too. It is of an exercise that a release has changed.
  sent.forEach(forget);
  keepPack(fresh);
  notePackFetched(asked);
}
