// Sounds are synthesised, so there is nothing to download.

import { setting } from "../settings/settings.js";
import { onGesture } from "./gestures.js";

let context = null;

/** Some browsers allow this at once, on a page that the site has led the visitor to. The others wait for a gesture. */
export function startSound() {
  context ??= window.AudioContext && new AudioContext();
  if (context?.state !== "running") context?.resume();
}

onGesture(startSound);

function tone(frequency, start, length, { volume = 0.25, fall = 1 } = {}) {
  if (!setting("sound") || context?.state !== "running") return;
  const at = context.currentTime + start;
  const oscillator = new OscillatorNode(context, { type: "triangle", frequency });
  const gain = new GainNode(context);
  oscillator.frequency.setValueAtTime(frequency, at).exponentialRampToValueAtTime(frequency * fall, at + length);
  gain.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + length);
  oscillator.connect(gain).connect(context.destination);
  oscillator.start(at);
  oscillator.stop(at + length);
}

function tune(frequencies, start = 0) {
  frequencies.forEach((frequency, index) => tone(frequency, start + index * 0.11, 0.3, { volume: 0.12 }));
}

export function playTurn({ path, captured, crowned }) {
  path.slice(1).forEach((_, hop) => tone(captured.length ? 420 : 290, 0.08 + hop * 0.2, 0.09, { fall: 0.4 }));
  if (crowned) tune([659, 988], 0.2 * path.length - 0.1);
}

export const playAlert = () => tune([587, 784]);
export const playWarning = () => tune([880, 880, 880]);
export const playResult = (result) => playEnd(result === "loss");
export const playEnd = (lost) => tune(lost ? [440, 370, 294] : [523, 659, 784], 0.4);
