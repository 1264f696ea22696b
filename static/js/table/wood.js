// @ts-check
// Makes the sound of struck wood: a short burst of noise, rung through a few resonances that die fast.

/**
 * @typedef {object} Wood
 * @property {[ratio: number, gain: number, decay: number][]} modes Each falls to a third in `decay` seconds.
 * @property {number} contact How long the blow lasts, in seconds. A longer one is duller.
 * @property {number} noise How much of the blow itself is heard.
 */

/** @typedef {{wood: Wood, pitch: number, at: number, volume: number}} Strike `at` is in seconds, and `volume` is its peak. */

/** @type {Wood} A piece set down on a board. A phone's speaker plays only the upper modes. */
export const BOARD = { modes: [[1, 0.8, 0.022], [1.83, 1, 0.016], [2.94, 0.9, 0.011], [4.37, 0.7, 0.008], [6.71, 0.45, 0.005], [10.3, 0.25, 0.003]], contact: 0.002, noise: 0.3 };
/** @type {Wood} One piece against another. */
export const PIECE = { modes: [[1, 1, 0.012], [1.58, 0.8, 0.008], [2.41, 0.55, 0.005], [3.67, 0.3, 0.003]], contact: 0.001, noise: 0.4 };
/** @type {Wood} A loose bar, as in a xylophone. */
export const BAR = { modes: [[1, 1, 0.11], [2.76, 0.32, 0.035], [5.4, 0.14, 0.012]], contact: 0.003, noise: 0.1 };

// By then a mode has fallen below a thousandth.
const DECAYS_HEARD = 7;

/**
 * @param {Strike[]} strikes
 * @param {number} rate Samples a second.
 */
export function render(strikes, rate) {
  const parts = strikes.map((strike) => ({ start: Math.round(strike.at * rate), samples: ring(strike, rate) }));
  const mix = new Float32Array(Math.max(...parts.map(({ start, samples }) => start + samples.length)));
  for (const { start, samples } of parts) samples.forEach((sample, index) => (mix[start + index] += sample));
  return mix;
}

/**
 * No two strikes are quite alike, as the noise differs.
 * @param {Strike} strike
 * @param {number} rate
 */
function ring({ wood: { modes, contact, noise }, pitch, volume }, rate) {
  const blow = Float32Array.from({ length: Math.ceil(contact * rate) }, () => 2 * Math.random() - 1).map((sample, index, { length }) => sample * Math.sin((Math.PI * index) / length));
  const sound = new Float32Array(Math.ceil(DECAYS_HEARD * modes[0][2] * rate));
  sound.set(scaled(blow.slice(), noise));
  for (const [ratio, gain, decay] of modes) {
    const radius = Math.exp(-1 / (decay * rate));
    const feedback = 2 * radius * Math.cos((2 * Math.PI * pitch * ratio) / rate);
    const mode = new Float32Array(Math.ceil(DECAYS_HEARD * decay * rate));
    for (let index = 0, last = 0, before = 0; index < mode.length; index += 1) {
      mode[index] = (index < blow.length ? blow[index] : 0) + feedback * last - radius * radius * before;
      before = last;
      last = mode[index];
    }
    scaled(mode, gain).forEach((sample, index) => (sound[index] += sample));
  }
  return scaled(sound, volume);
}

/**
 * @param {Float32Array} samples Changed in place.
 * @param {number} peak
 */
function scaled(samples, peak) {
  const factor = peak / samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  for (let index = 0; index < samples.length; index += 1) samples[index] *= factor;
  return samples;
}
