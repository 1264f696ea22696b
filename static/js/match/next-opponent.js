// @ts-check
// Starts a game like this one against another level.

import { element } from "../dom.js";

/**
 * @param {HTMLElement} root
 * @param {{ruleset: string, draws: string, rated: boolean, pair: object | null, time_control: string | null, players: Record<string, {kind: string}>}} state
 * @param {number} level
 */
export function playLevel(root, { ruleset, draws, rated, pair, players, time_control: clock }, level) {
  const form = /** @type {HTMLFormElement} */ (root.querySelector("form.next-opponent"));
  const seats = Object.fromEntries(Object.entries(players).map(([side, { kind }]) => [side, kind === "ai" ? "ai" : "human"]));
  const choices = { mode: "screen", level, ruleset, draws, ...seats, ai_clock: clock ?? "", opening: pair ? "ballot" : "", ...(rated && { rated: "on" }) };
  form.querySelector(".choices-sent")?.replaceChildren(...Object.entries(choices).map(([name, value]) => element("input", { type: "hidden", name, value })));
  form.requestSubmit();
}
