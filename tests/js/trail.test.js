import assert from "node:assert/strict";
import { test } from "node:test";

import "./rulesets.js";
import { routeDragged } from "../../static/js/board/trail.js";

// A flying king's two ways from 30 to 16: one capture, or four.
const SHORT = [30, 16];
const LONG = [30, 21, 14, 23, 16];

test("a drag through every landing square takes the long way", () => {
  assert.deepEqual(routeDragged([SHORT, LONG], [21, 14, 23, 16]), LONG);
  assert.deepEqual(routeDragged([SHORT, LONG], [25, 21, 17, 14, 18, 23, 19, 16]), LONG);
});

test("a straight drag takes the short way, though it crosses a square of the long one", () => {
  assert.deepEqual(routeDragged([SHORT, LONG], [26, 23, 19, 16]), SHORT);
  assert.deepEqual(routeDragged([SHORT, LONG], [16]), SHORT);
});

test("a drag that cuts a corner of the long way chooses nothing", () => {
  assert.equal(routeDragged([SHORT, LONG], [25, 21, 22, 18, 23, 19, 16]), null);
});

test("between two routes of one length, only a landing square decides", () => {
  const routes = [[2, 9, 18], [2, 11, 18]];
  assert.deepEqual(routeDragged(routes, [7, 11, 15, 18]), routes[1]);
  assert.equal(routeDragged(routes, [10, 18]), null);
});

test("the only route is taken however the finger went", () => {
  assert.deepEqual(routeDragged([LONG], [16]), LONG);
});
