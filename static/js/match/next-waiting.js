// @ts-check
// The way from one slow game to the next that waits for the player.

/**
 * The first waiting game after this one, round and round, so that a skipped game comes back last.
 * @param {string} current
 * @param {string[]} waiting The most urgent first.
 * @param {string[]} waitedAtFirst When the page was opened. A move takes the game out of `waiting`.
 */
export function nextWaiting(current, waiting, waitedAtFirst) {
  const place = waitedAtFirst.indexOf(current);
  const later = place < 0 ? [] : waitedAtFirst.slice(place + 1);
  return [...later, ...waiting].find((id) => id !== current && waiting.includes(id));
}
