// Shows the server's clocks running down. It counts on the page's own timer, never on the device's date.

import { sideName } from "../board/ruleset.js";
import { element, setText } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { timeUnits } from "../table/days.js";
import { playWarning } from "../table/sound.js";
import { minutesAndSeconds } from "./limits.js";

const TICK_MS = 50;
const SLOW_LOW_MS = 3 * 3_600_000;
const MOST_LAG_MS = 1000;
const TENTHS_BELOW_MS = 10000;

export class Clocks {
  #isWarned = false;
  #timer = null;

  constructor(root, model) {
    this.root = root;
    this.model = model;
    this.set(model.state);
    if (!this.times) return;
    // A fifth of the starting time, but from 10 to 30 seconds.
    this.lowMs = model.isSlow ? SLOW_LOW_MS : Math.min(30, Math.max(10, parseFloat(model.state.time_control) * 12)) * 1000;
    this.#timer = setInterval(() => this.draw(), model.isSlow ? 1000 : TICK_MS);
  }

  destroy() {
    clearInterval(this.#timer);
  }

  set({ clock, clock_running: running }) {
    Object.assign(this, { times: clock, running, setAt: performance.now() });
  }

  // The time that a move spends on its way is given back, up to a second.
  get #now() {
    const { pending, isHeld, proposedAt } = this.model;
    return pending && !isHeld ? Math.max(this.setAt, proposedAt, performance.now() - MOST_LAG_MS) : performance.now();
  }

  draw() {
    if (!this.times) return;
    for (const box of this.root.querySelectorAll(".player")) {
      const { side } = box.dataset;
      const face = box.querySelector(".clock");
      const left = Math.max(0, this.times[side] - (side === this.running ? this.#now - this.setAt : 0));
      face.hidden = this.model.isSlow && !this.running;
      face.ariaLabel = gettext("{side}’s clock", { side: sideName(side) });
      face.classList.toggle("running", side === this.running);
      face.classList.toggle("low", left < this.lowMs);
      face.classList.toggle("days", this.model.isSlow);
      if (this.model.isSlow) showDays(face, timeUnits(left));
      else setText(face, format(left));
      if (side === this.model.ownSide && !this.model.isSlow) this.#warn(left, side === this.running);
    }
  }

  #warn(left, isRunning) {
    if (left > 1.5 * this.lowMs) this.#isWarned = false;
    if (left >= this.lowMs || !isRunning || this.#isWarned) return;
    this.#isWarned = true;
    playWarning();
    announce(ngettext("You have {count} second left.", "You have {count} seconds left.", Math.round(left / 1000)));
  }
}

// One unit on each line, which leaves a phone room for the player's name.
function showDays(face, units) {
  if (face.textContent.trim() !== units.join(" ")) face.replaceChildren(...units.flatMap((unit) => [element("span", { class: "unbroken" }, unit), " "]));
}

function format(milliseconds) {
  const text = minutesAndSeconds(Math.floor(milliseconds / 1000));
  return milliseconds < TENTHS_BELOW_MS ? `${text}.${Math.floor(milliseconds / 100) % 10}` : text;
}
