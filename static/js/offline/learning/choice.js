// @ts-check
// Which of the device's puzzles an address leads to.

import { neutral } from "../../i18n.js";

/**
 * @param {URL} address
 * @param {import("./pack.js").Pack} pack
 * @param {Set<string>} tried
 * @param {string} today
 * @returns {{id: string, kind: "daily" | "asked" | "other" | "again"}} It is "other" if the one asked for is not here, and "again" if no new one is left.
 */
export function choosePuzzle({ pathname, searchParams: query }, { ruleset, nearest, daily, puzzles }, tried, today) {
  const name = neutral(pathname).split("/")[2];
  const isOwnRuleset = (query.get("ruleset") ?? ruleset) === ruleset;
  if (Object.hasOwn(puzzles, name)) return { id: name, kind: "asked" };
  if (!name && isOwnRuleset && daily[today]) return { id: daily[today], kind: "daily" };
  const fresh = nearest.filter((id) => !tried.has(id) && id !== query.get("after"));
  const fits = (/** @type {string} */ id) => /** @type {const} */ (["theme", "grade"]).every((filter) => [null, "", puzzles[id][filter]].includes(query.get(filter)));
  const asked = name === "next" && isOwnRuleset && fresh.find(fits);
  if (asked) return { id: asked, kind: "asked" };
  if (fresh.length) return { id: fresh[0], kind: "other" };
  return { id: nearest[(nearest.indexOf(query.get("after") ?? "") + 1) % nearest.length], kind: "again" };
}
