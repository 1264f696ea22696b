// @ts-check
// Starts a game like this one against another level.

import { element } from "../dom.js";

/**
 * @param {HTMLFormElement} form
 * @param {{ruleset: string, draws: string, rated: boolean, pair: object | null, players: Record<string, {kind: string}>}} state
 * @param {string} level
 */
export function playLevel(form, { ruleset, draws, rated, pair, players }, level) {
  const seats = Object.fromEntries(Object.entries(players).map(([side, { kind }]) => [side, kind === "ai" ? "ai" : "human"]));
  const choices = { mode: "screen", remember: "", level, ruleset, draws, ...seats, opening: pair ? "ballot" : "", ...(rated && { rated: "on" }) };
  form.querySelector(".choices-sent")?.replaceChildren(...Object.entries(choices).map(([name, value]) => element("input", { type: "hidden", name, value })));
  form.requestSubmit();
}
