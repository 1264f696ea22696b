"""Fits a network to the positions of self-play."""

import numpy as np
from tqdm import tqdm

from games.ai.shipped import Weights
from games.ai.training.network import BATCH, Array, FloatNetwork
from games.engine import Ruleset

FIRST_RATE = 1e-2
_WARMING_STEPS = 100
# One position in this many is kept back, from the end, to measure the error.
_HELD_OUT = 100


def fit(
    ruleset: Ruleset,
    samples: Array,
    count: int,
    seed: int,
    start: Weights | None = None,
    rate: float = FIRST_RATE,
) -> tuple[Weights, float]:
    """Learns from `count` random samples. Gives the weights, and their mean squared error on others."""
    rng = np.random.default_rng(seed)
    network, seen = FloatNetwork(ruleset, rng), len(samples) - len(samples) // _HELD_OUT
    if start:
        network.start_from(start)
    # As plain bytes, which are much quicker to gather than records.
    plain, steps = samples.view(f"V{samples.itemsize}"), count // BATCH
    for step in tqdm(range(steps), "Fitting", unit="batch", disable=None):
        batch = plain.take(rng.integers(seen, size=BATCH)).view(samples.dtype)
        network.learn(batch, rate * min(1, (step + 1) / _WARMING_STEPS) * (1 - step / steps))
    return network.rounded(), network.learn(samples[seen:], rate=0)
