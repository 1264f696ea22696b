// @ts-check
// Any course, without the server. Its copy is a newcomer's, so this marks what the visitor has done.

import { setText } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { showCopy } from "./copies.js";
import { currentRecord, pack } from "./pack.js";

const find = (/** @type {string} */ selector, /** @type {ParentNode} */ within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

if (!showCopy(new URLSearchParams(location.search).get("ruleset") ?? pack()?.ruleset ?? "")) showCopy(find("template[data-key]").dataset.key ?? "");

const record = currentRecord();
const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".path li")]);
const left = stops.filter(({ id, dataset }) => record.firstUnsolved(id, Number(dataset.steps)));
const done = stops.length - left.length;

for (const stop of stops) {
  stop.classList.toggle("done", !left.includes(stop));
  stop.classList.toggle("next", stop === left[0]);
}
find(".course-progress").hidden = !done;
find(".course .lead").hidden = Boolean(done);
Object.assign(find(".course-progress progress"), { value: done });
setText(find(".course-progress span"), record.courseInWords([Object.fromEntries(stops.map(({ id, dataset }) => [id, Number(dataset.steps)]))]));
find(".up-next.lesson").hidden = !left.length;
find(".up-next.all-done").hidden = Boolean(left.length);
if (done && left.length) offer(left[0]);
document.getElementById(location.hash.slice(1))?.scrollIntoView();

/** @param {HTMLElement} stop */
function offer(stop) {
  const [card, lesson] = [find(".up-next.lesson"), find("strong", stop).textContent];
  find(".small-board", card).replaceWith(find(".small-board", stop).cloneNode(true));
  setText(find("h2", card), lesson);
  setText(find(".summary", card), find("small", stop).textContent);
  Object.assign(find("a", card), { href: find("a", stop).getAttribute("href"), textContent: gettext("Continue: {lesson}", { lesson }) });
}
