"""The network in floating point, fitted by Adam. `games.ai.network` runs its rounded form."""

import math
from typing import Any

import numba
import numpy as np

from games.ai.bitboards import turn_board
from games.ai.builds import build_of
from games.ai.evaluate import material
from games.ai.features import (
    DOWNSIDE,
    FILLINGS,
    HIDDEN,
    LARGEST_SUM,
    LARGEST_WEIGHT,
    OUTPUT_BITS,
    OUTPUTS,
    PHASES,
    ROW_BITS,
    UPSIDE,
    VALUE,
    VIEW,
    inputs_of,
)
from games.ai.jit import INT, for_build, helper, kernel, lowest_bit
from games.ai.memory import aligned_zeros
from games.ai.network import PATTERNS, king_row, pattern_row, phase_of
from games.ai.scores import MAN, SCALE
from games.ai.shipped import Weights
from games.ai.training.selfplay import SAMPLE
from games.engine import Ruleset

Array = Any

BATCH = 8192
# Beyond this a game is simply won, and a larger score is no error.
_AS_GOOD_AS_WON = 0.95
# The share of searches that may score below the downside, and above the upside.
_SURPRISES = 0.05
# How much those two count beside the value.
_DOUBT_WEIGHT = 0.2
_DECAY, _FORGETTING = 0.03, 0.002
# The outputs' weights are much smaller than the rows', and so are their steps.
_OUTPUT_PACE = 0.3
_HIGHEST = LARGEST_SUM / 2**ROW_BITS
_SQUARE_SHARE = 0.5

_SAMPLES, _FLOATS, _MATRIX = numba.from_dtype(SAMPLE)[::1], numba.float32[::1], numba.float32[:, ::1]
_SQUARES = numba.int16[:, ::1]
# One sample's rows and sums for each view, and the slope of the error at each sum.
_SCRATCH = np.dtype(
    [
        ("sums", np.float32, (HIDDEN,)),
        ("activity", np.float32, (HIDDEN,)),
        ("slopes", np.float32, (HIDDEN,)),
        ("rows", np.uint32, (2, 80)),
    ]
)


@helper
def _sum_view(scratch: Any, view: int, rows: Array, own: int, enemy: int, kings: int) -> int:
    """Lists one side's rows and adds them up. Returns how many there are."""
    count = PATTERNS
    for number in range(PATTERNS):
        scratch.rows[view, number] = pattern_row(number, own, enemy)
    while kings:
        scratch.rows[view, count] = king_row(lowest_bit(kings), own, enemy)
        count, kings = count + 1, kings & kings - 1
    for unit in range(VIEW):
        scratch.sums[view * VIEW + unit] = 0
    # Four at a time, so that their loads from memory overlap.
    for place in range(0, PATTERNS, 4):
        a, b, c, d = scratch.rows[view, place : place + 4]
        for unit in range(VIEW):
            scratch.sums[view * VIEW + unit] += rows[a, unit] + rows[b, unit] + rows[c, unit] + rows[d, unit]
    for place in range(PATTERNS, count):
        row = rows[scratch.rows[view, place]]
        for unit in range(VIEW):
            scratch.sums[view * VIEW + unit] += row[unit]
    return count


@helper
def _output(scratch: Any, weights: Array) -> float:
    total = np.float32(0)
    for unit in range(HIDDEN):
        total += scratch.activity[unit] * weights[unit]
    return float(total)


@helper
def _pass_back(scratch: Any, weights: Array, gradient: Array, error: float) -> None:
    slope = np.float32(error / BATCH)
    for unit in range(HIDDEN):
        gradient[unit] += slope * scratch.activity[unit]
    for unit in range(HIDDEN):
        scratch.slopes[unit] += slope * weights[unit]


@kernel(
    numba.float64(_SAMPLES, INT, numba.from_dtype(_SCRATCH), _MATRIX, _MATRIX, _MATRIX, _MATRIX),
    any_order=True,
)
def _add_gradients(
    samples: Array, flying: int, scratch: Any, rows: Array, outputs: Array, at_rows: Array, at_outputs: Array
) -> float:
    """Returns the values' mean squared error."""
    squared = 0.0
    for sample in samples:
        own, enemy, kings = sample.own, sample.enemy, sample.kings
        count = _sum_view(scratch, 0, rows, own, enemy, kings)
        _sum_view(scratch, 1, rows, turn_board(enemy), turn_board(own), turn_board(kings))
        for unit in range(HIDDEN):
            scratch.activity[unit] = min(max(scratch.sums[unit], np.float32(0)), np.float32(_HIGHEST)) ** 2
            scratch.slopes[unit] = 0

        first = OUTPUTS * phase_of(own | enemy)
        value = material(own, enemy, kings, flying) + MAN * _output(scratch, outputs[first + VALUE])
        # The gradient of cross-entropy, which does not fade when the network is sure and wrong.
        error = math.tanh(value / SCALE) - sample.label
        if abs(sample.label) > _AS_GOOD_AS_WON and error * sample.label > 0:
            error = 0
        squared += error**2
        _pass_back(scratch, outputs[first + VALUE], at_outputs[first + VALUE], error)
        # The gradient of a quantile's loss.
        for side, miss in ((DOWNSIDE, value - sample.score), (UPSIDE, sample.score - value)):
            is_surprise = miss > MAN * _output(scratch, outputs[first + side])
            error = _DOUBT_WEIGHT * (_SURPRISES - is_surprise) * sample.is_searched
            _pass_back(scratch, outputs[first + side], at_outputs[first + side], error)

        for unit in range(HIDDEN):
            total = scratch.sums[unit]
            scratch.slopes[unit] *= np.float32(2) * total * np.float32((total > 0) & (total < _HIGHEST))
        for view in range(2):
            for place in range(count):
                row = at_rows[scratch.rows[view, place]]
                for unit in range(VIEW):
                    row[unit] += scratch.slopes[view * VIEW + unit]
    return squared / len(samples)


@kernel(numba.void(_SQUARES, _MATRIX, _MATRIX, _MATRIX))
def _add_squares(squares_of: Array, patterns: Array, squares: Array, rows: Array) -> None:
    for number in range(len(squares_of)):
        row, pattern = rows[number], patterns[number]
        for unit in range(VIEW):
            row[unit] = pattern[unit]
        for square in squares_of[number]:
            part = squares[square]
            for unit in range(VIEW):
                row[unit] += np.float32(_SQUARE_SHARE) * part[unit]


@kernel(numba.void(_SQUARES, _MATRIX, _MATRIX))
def _pass_to_squares(squares_of: Array, at_rows: Array, at_squares: Array) -> None:
    for number in range(len(squares_of)):
        row = at_rows[number]
        for square in squares_of[number]:
            part = at_squares[square]
            for unit in range(VIEW):
                part[unit] += row[unit]


@kernel(numba.void(_FLOATS, _FLOATS, _FLOATS, _FLOATS, numba.float32, numba.float32), any_order=True)
def _adam(weights: Array, gradient: Array, momentum: Array, energy: Array, rate: float, most: float) -> None:
    """It clears the gradient, and keeps each weight within `most` of 0."""
    for index in range(len(weights)):
        # The small constants keep idle weights out of denormal numbers, which are very slow.
        momentum[index] += np.float32(0.1) * (gradient[index] + np.float32(1e-20) - momentum[index])
        energy[index] += np.float32(_FORGETTING) * (gradient[index] ** 2 + np.float32(1e-16) - energy[index])
        step = momentum[index] / np.sqrt(energy[index]) + np.float32(_DECAY) * weights[index]
        weights[index], gradient[index] = min(max(weights[index] - rate * step, -most), most), 0


class FloatNetwork:
    """A pattern's weights are its own plus those of its squares, so rare patterns learn from others."""

    def __init__(self, ruleset: Ruleset, rng: np.random.Generator) -> None:
        """It starts by correcting nothing, so the first games are played on material alone."""
        inputs = inputs_of(build_of(ruleset))
        self._flying, self._add_gradients = ruleset.kings_fly, for_build(_add_gradients, build_of(ruleset))
        self._squares_of = (3 * np.array(inputs.patterns)[:, None] + FILLINGS).reshape(-1, 6).astype(np.int16)
        shapes = ((inputs.rows, VIEW), (3 * inputs.bits, VIEW), (PHASES * OUTPUTS, HIDDEN))
        self.layers, self._gradients, self._momentum, self._energy = (
            [aligned_zeros(np.float32, shape) for shape in shapes] for _ in range(4)
        )
        self.layers[1][...] = rng.normal(0.01, 0.05, shapes[1])
        self._steps = 0
        self._rows, self._scratch = aligned_zeros(np.float32, shapes[0]), aligned_zeros(_SCRATCH)[0]

    def learn(self, samples: Array, rate: float) -> float:
        """One step on one batch. Returns its mean squared error."""
        at_rows, at_squares, at_outputs = self._gradients
        error = self._add_gradients(
            samples, self._flying, self._scratch, self._summed_rows(), self.layers[2], at_rows, at_outputs
        )
        _pass_to_squares(self._squares_of, at_rows, at_squares)
        # The energies start at 0, and are too small until they have filled.
        self._steps += 1
        rate *= math.sqrt(1 - (1 - _FORGETTING) ** self._steps)
        rates, largest = (
            (rate, rate, rate * _OUTPUT_PACE),
            (_HIGHEST, _HIGHEST, LARGEST_WEIGHT / 2**OUTPUT_BITS),
        )
        for number, layer in enumerate(self.layers):
            gradient, momentum, energy = (
                one[number].ravel() for one in (self._gradients, self._momentum, self._energy)
            )
            _adam(layer.ravel(), gradient, momentum, energy, rates[number], largest[number])
        return error

    def start_from(self, weights: Weights) -> None:
        """Take on the weights that `rounded` gave, to go on learning from them."""
        patterns, squares, outputs = self.layers
        patterns[...], squares[...] = weights["rows"] / 2**ROW_BITS, 0
        outputs[...] = weights["outputs"].reshape(-1, HIDDEN) / 2**OUTPUT_BITS

    def rounded(self) -> Weights:
        rows = np.clip(self._summed_rows(), -_HIGHEST, _HIGHEST)
        outputs = self.layers[2].reshape(PHASES, OUTPUTS, HIDDEN)
        return {
            "rows": np.round(rows * 2**ROW_BITS).astype(np.int8),
            "outputs": np.round(outputs * 2**OUTPUT_BITS).astype(np.int16),
        }

    def _summed_rows(self) -> Array:
        patterns, squares, _ = self.layers
        kings = slice(len(self._squares_of), None)
        self._rows[kings] = patterns[kings]
        _add_squares(self._squares_of, patterns, squares, self._rows)
        return self._rows
