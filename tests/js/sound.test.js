// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";

import { moveStrikes, TUNES } from "../../static/js/table/strikes.js";
import { render } from "../../static/js/table/wood.js";

const RATE = 24_000;

/** @type {(samples: Float32Array, from?: number, to?: number) => number} Between two times in milliseconds. */
const peak = (samples, from = 0, to = Infinity) => samples.slice((from * RATE) / 1000, (to * RATE) / 1000).reduce((most, one) => Math.max(most, Math.abs(one)), 0);
const step = () => render(moveStrikes({ landings: [0], captures: false, crownedAt: null }), RATE);

test("a move is a knock, which dies within a tenth of a second and is never the same twice", () => {
  const knock = step();
  assert.ok(peak(knock, 0, 10) > 0.3);
  assert.ok(peak(knock, 100) < peak(knock) / 50);
  assert.notDeepEqual(knock, step());
});

test("each hop of a capture sounds as it lands, and the crown after them", () => {
  const sound = render(moveStrikes({ landings: [230, 460], captures: true, crownedAt: 720 }), RATE);
  for (const at of [230, 460, 720]) {
    assert.ok(peak(sound, at - 30, at) < 0.01, `silence before ${at}`);
    assert.ok(peak(sound, at, at + 10) > 0.3, `a knock at ${at}`);
  }
});

test("no sound clips, or ends in a click", () => {
  const longest = moveStrikes({ landings: Array.from({ length: 12 }, (_, hop) => 110 * hop), captures: true, crownedAt: 1470 });
  for (const strikes of [longest, ...Object.values(TUNES)]) {
    const sound = render(strikes, RATE);
    assert.ok(peak(sound) > 0.1 && peak(sound) < 0.8);
    assert.ok(peak(sound.slice(-50)) < 0.002);
  }
});
