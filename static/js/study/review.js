// Asks for a game's review until it is whole, and then holds it.

import { gettext } from "../i18n.js";
import { Graph } from "./graph.js";
import { GRADES } from "./phrases.js";
import { fetchReport } from "./report.js";

export class Review {
  #report = null;
  #graph = null;
  failure = "";

  constructor(root, moves, { onChange, onChoose }) {
    Object.assign(this, { root, moves, onChange, onChoose });
    if (moves.length) this.run();
  }

  async run() {
    const label = this.root.querySelector(".review-progress");
    this.failure = "";
    label.hidden = false;
    try {
      const report = await fetchReport(this.moves.length, (value, max) => Object.assign(label.querySelector("progress"), { max, value }));
      // A saved game's main line may have been changed meanwhile.
      if (String(report.moves ?? this.moves) === String(this.moves)) this.#report = report;
    } catch (error) {
      this.failure = error.message;
    }
    label.hidden = true;
    if (this.#report) this.#graph = new Graph(this.root.querySelector(".graph"), this.#report, this.onChoose);
    this.onChange();
  }

  get isReady() {
    return Boolean(this.#report);
  }

  get hasMoments() {
    return Boolean(this.#report?.moments?.length);
  }

  /** The verdict on the move that led to this ply. */
  verdictAt(ply) {
    return this.#report?.verdicts[ply - 1] ?? null;
  }

  get turningPly() {
    const index = this.#report?.turning_point ?? null;
    return index === null ? null : index + 1;
  }

  get remark() {
    return this.failure || (this.#report?.verdicts.every(({ better }) => !better) ? gettext("The review found no mistake in these moves.") : "");
  }

  /** After the last mistake comes the first again. */
  mistakeAfter(ply, isWanted) {
    const plies = (this.#report?.verdicts ?? []).flatMap(({ better }, index) => (better && index + 1 !== ply ? [index + 1] : [])).filter(isWanted);
    return plies.find((other) => other > ply) ?? plies[0];
  }

  grade(button, ply) {
    const grade = this.verdictAt(ply)?.grade;
    if (grade) Object.assign(button.dataset, { grade, gradeName: GRADES[grade][0] });
    else delete button.dataset.grade;
  }

  point(ply) {
    this.#graph?.point(ply);
  }
}
