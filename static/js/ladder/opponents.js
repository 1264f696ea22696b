// @ts-check
// The AI's five levels as opponents, as games/templatetags/ladder.py describes them to the page.

import { pageData } from "../dom.js";

export const LEVELS = [1, 2, 3, 4, 5];

/**
 * Read each time, since one page may be swapped for another.
 * @type {(level: number) => {face: string, character: string, title: string, stars: string[]} | undefined}
 */
export const describe = (level) => pageData("opponents")?.[level];

/** @type {(level: number) => string} The address of its picture. */
export const faceOf = (level) => describe(level)?.face ?? "";

/** @type {(level: number) => string} Like "easy-going". */
export const characterOf = (level) => describe(level)?.character ?? "";
