// Who stood better: the first mover's share of the height, turn by turn.

import { colourOf, sideName } from "../board/ruleset.js";
import { svgElement } from "../dom.js";
import { ngettext } from "../i18n.js";

export class Graph {
  constructor(root, { outlook, verdicts }, onChoose) {
    const last = outlook.length - 1;
    const height = (ply) => 1 - 0.88 * outlook[ply];
    const line = (name, x1, y1, x2, y2) => svgElement("line", { class: name, x1, y1, x2, y2 });
    const errors = verdicts.flatMap(({ grade }, index) => (["mistake", "blunder"].includes(grade) ? [index + 1] : []));
    this.cursor = line("cursor", 0, 0, 0, 2);
    root.setAttribute("viewBox", `0 0 ${last} 2`);
    root.setAttribute("preserveAspectRatio", "none");
    root.setAttribute("aria-label", describe(outlook));
    root.removeAttribute("hidden");
    root.dataset.colour = colourOf("black");
    root.replaceChildren(
      svgElement("polygon", { "data-colour": colourOf("red"), points: [[0, 2], ...outlook.map((_, ply) => [ply, height(ply)]), [last, 2]] }),
      line("even", 0, 1, last, 1),
      this.cursor,
      ...errors.map((ply) => line("error", ply, height(ply), ply, height(ply))),
    );
    root.addEventListener("click", ({ clientX }) => {
      const { left, width } = root.getBoundingClientRect();
      const at = ((clientX - left) / width) * last;
      // A finger is wider than a turn, so a mistake nearby is what was meant.
      const near = errors.filter((ply) => (Math.abs(ply - at) * width) / last < 10).sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
      onChoose(near[0] ?? Math.min(last, Math.max(0, Math.round(at))));
    });
  }

  point(ply) {
    this.cursor.setAttribute("transform", `translate(${ply})`);
  }
}

function describe(outlook) {
  const share = (sign) => outlook.filter((value) => sign * value > 0.2).length;
  return ngettext(
    "Who stood better: {first_side} in {firstShare} of the {count} position, and {second_side} in {secondShare}.",
    "Who stood better: {first_side} in {firstShare} of the {count} positions, and {second_side} in {secondShare}.",
    outlook.length,
    { first_side: sideName("red"), firstShare: share(1), second_side: sideName("black"), secondShare: share(-1) },
  );
}
