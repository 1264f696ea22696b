// @ts-check
// Plays sounds and vibrates, as far as the browser and the visitor's settings allow. Nothing is downloaded.

import { onSettingChange, setting } from "../settings/settings.js";
import { onGesture } from "./gestures.js";
import { moveStrikes, TUNES } from "./strikes.js";
import { render } from "./wood.js";

// Enough for wood, and half the work of the usual rate.
const RATE = 24_000;
// A sound that had to wait longer for the browser's leave would belong to nothing on the screen.
const LATEST_MS = 250;
const PAUSE_BEFORE_RESULT_MS = 300;

/** @type {AudioContext | undefined} */
let context;
let moveEndsAt = 0;

/** Some browsers allow this at once, on a page that the site has led the visitor to. The others wait for a gesture. */
export function startSound() {
  if (!setting("sound")) return undefined;
  context ??= window.AudioContext && new AudioContext();
  return context?.state === "running" ? undefined : context?.resume();
}

/**
 * @param {import("./wood.js").Strike[]} strikes
 * @param {number} delay In milliseconds.
 */
async function play(strikes, delay = 0) {
  if (!context || !setting("sound")) return;
  const askedAt = performance.now();
  await startSound();
  if (context.state !== "running" || performance.now() - askedAt > LATEST_MS) return;
  const at = context.currentTime + delay / 1000;
  const samples = render(strikes, RATE);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(at);
}

/** @param {[at: number, length: number][]} pulses In milliseconds. */
function vibrate(pulses) {
  if (!setting("vibration") || !navigator.userActivation?.hasBeenActive || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const ends = [0, ...pulses.map(([at, length]) => at + length)];
  navigator.vibrate?.([0, ...pulses.flatMap(([at, length], index) => [Math.max(0, at - ends[index]), length])]);
}

/** @param {import("./strikes.js").Timeline} timeline */
export function playMove(timeline) {
  const { landings, captures, crownedAt } = timeline;
  moveEndsAt = performance.now() + Math.max(crownedAt ?? 0, ...landings);
  play(moveStrikes(timeline));
  /** @type {[number, number][]} */
  const pulses = landings.map((at) => [at, captures ? 16 : 8]);
  vibrate(crownedAt === null ? pulses : [...pulses, [crownedAt, 30]]);
}

/** @param {"win" | "loss" | "draw"} result It waits for the last move to be heard. */
export const playResult = (result) => void play(TUNES[result], Math.max(0, moveEndsAt - performance.now()) + PAUSE_BEFORE_RESULT_MS);
export const playAlert = () => void play(TUNES.alert);

export function playWarning() {
  play(TUNES.warning);
  vibrate([[0, 60], [160, 60]]);
}

onGesture(startSound);

// Switching either on gives a sample of it.
onSettingChange((name, isOn) => {
  if (!isOn || !document.hasFocus()) return;
  if (name === "vibration") vibrate([[0, 16]]);
  if (name !== "sound") return;
  startSound();
  play(moveStrikes({ landings: [0], captures: false, crownedAt: null }));
});
