"""The network in floating point, fitted by Adam. `games.ai.evaluate` runs its rounded form."""

from typing import Any

import numpy as np

from games.ai.scores import MAN
from games.ai.shipped import Weights
from games.ai.training.selfplay import SCALE
from games.ai.workspace import HIDDEN, INPUTS, PLANE, SECOND, WEIGHT_BITS

Array = Any

BATCH = 1024
# Keeps the rounded first layer's sums within 16 bits.
_LARGEST_WEIGHT = 3.5
# Beyond this a game is simply won, and a larger score is no error.
_AS_GOOD_AS_WON = 0.92


class Network:
    def __init__(self, rng: np.random.Generator) -> None:
        """It starts by correcting nothing, so the first games are played on material alone."""
        layers = [
            rng.normal(0, 0.15, (INPUTS + 1, HIDDEN)),
            rng.normal(0, 0.1, (HIDDEN, SECOND)),
            np.full(SECOND, 0.1),
            np.zeros(SECOND),
        ]
        self.layers = [layer.astype(np.float32) for layer in layers]
        self._momentum = [np.zeros_like(layer) for layer in self.layers]
        self._energy = [np.full_like(layer, 1e-6) for layer in self.layers]

    def learn(self, rows: Array, labels: Array, rate: float) -> float:
        """One step on one batch. Returns its mean squared error."""
        first, second, second_bias, output = self.layers
        inputs = _inputs(rows)
        hidden = np.maximum(inputs @ first, 0)
        inner = np.maximum(hidden @ second + second_bias, 0)
        expected = np.tanh((rows[:, 3].astype(np.float32) + MAN * (inner @ output)) / SCALE)
        error = expected - labels
        error[(np.abs(labels) > _AS_GOOD_AS_WON) & (error * labels > 0)] = 0

        # The gradient of cross-entropy, which does not fade when the network is sure and wrong.
        at_output = error / len(rows)
        at_inner = np.where(inner > 0, np.outer(at_output, output), 0)
        at_hidden = np.where(hidden > 0, at_inner @ second.T, 0)
        gradients = [inputs.T @ at_hidden, hidden.T @ at_inner, at_inner.sum(0), inner.T @ at_output]
        for layer, gradient, momentum, energy in zip(
            self.layers, gradients, self._momentum, self._energy, strict=True
        ):
            # The small constants keep idle weights out of denormal numbers, which are very slow.
            momentum += 0.1 * (gradient + 1e-20 - momentum)
            energy += 0.002 * (gradient**2 + 1e-14 - energy)
            layer -= rate * momentum / np.sqrt(energy)
            np.clip(layer, -_LARGEST_WEIGHT, _LARGEST_WEIGHT, out=layer)
        return float(np.mean(error**2))

    def rounded(self) -> Weights:
        first, second, second_bias, output = (
            np.round(layer * 2**WEIGHT_BITS).astype(np.int16) for layer in self.layers
        )
        return {
            "first_layer": first,
            "second_layer": second.T,
            "second_bias": second_bias,
            "output_layer": output,
        }


def _inputs(rows: Array) -> Array:
    own, enemy, kings = rows[:, 0], rows[:, 1], rows[:, 2]
    planes = np.stack([own & ~kings, enemy & ~kings, own & kings, enemy & kings], axis=1).astype("<i8")
    bits = np.unpackbits(planes.view(np.uint8).reshape(-1, 4, 8), axis=2, count=PLANE, bitorder="little")
    inputs = np.ones((len(rows), INPUTS + 1), np.float32)
    inputs[:, :INPUTS] = bits.reshape(-1, INPUTS)
    return inputs
