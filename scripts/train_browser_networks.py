"""Fits the browser's small networks to the games of the server's search, and writes static/js/ai/networks/.

OPENBLAS_NUM_THREADS=1 python -m scripts.train_browser_networks [RULESET ...]
"""

import argparse
import json
from itertools import pairwise
from pathlib import Path

import numpy as np

from games.ai import shipped
from games.ai.encoding import bitboard
from games.ai.scores import FLYING_KING, MAN, SCALE, STEPPING_KING
from games.ai.tablebase.material import shipped_pieces
from games.ai.training.network import Array
from games.ai.training.rounds import play_positions
from games.engine import Ruleset

_FOLDER = Path(__file__).parent.parent / "static" / "js" / "ai" / "networks"
_NODES = 60
_POSITIONS = 800_000
_HIDDEN = (32, 16)
_STEPS, _BATCH, _FIRST_RATE = 24_000, 512, 8e-3
# As static/js/ai/network.js reads them.
_WEIGHT_UNIT = 64


def play(ruleset: Ruleset) -> Array:
    """The browser has no tablebase, so a second set of games goes on into the endings."""
    ending, network = shipped_pieces(ruleset), shipped.network(ruleset)
    games = play_positions(ruleset, network, _NODES, 1, _POSITIONS)
    longer = play_positions(ruleset, network, _NODES, 2, _POSITIONS // 2, to_the_end=True)
    return np.concatenate([games, longer[np.bitwise_count(longer["own"] | longer["enemy"]) <= ending]])


def inputs_and_material(ruleset: Ruleset, samples: Array) -> tuple[Array, Array]:
    """An input for each square and each of the mover's man and king, and the enemy's man and king."""
    own, enemy, kings = samples["own"], samples["enemy"], samples["kings"]
    kinds = (own & ~kings, own & kings, enemy & ~kings, enemy & kings)
    bits = [bitboard([square], ruleset.board) for square in ruleset.board.squares]
    inputs = np.ascontiguousarray(np.array([kind & bit != 0 for bit in bits for kind in kinds]).T)
    king = FLYING_KING if ruleset.kings_fly else STEPPING_KING
    return inputs, np.array([MAN, king, -MAN, -king]) @ np.bitwise_count(kinds)


def fit(ruleset: Ruleset, samples: Array) -> list[Array]:
    """Each layer has a row of weights for each input, and then one of biases. They correct the material."""
    rng = np.random.default_rng(0)
    inputs, material = inputs_and_material(ruleset, samples)
    base, labels = (material / SCALE).astype(np.float32), samples["label"]
    sizes = pairwise((inputs.shape[1], *_HIDDEN, 1))
    layers = [rng.normal(0, 0.15, (before + 1, after)).astype(np.float32) for before, after in sizes]
    momenta, energies = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for rate in np.linspace(_FIRST_RATE, 0, _STEPS, dtype=np.float32):
        batch = rng.integers(len(samples), size=_BATCH)
        seen = [inputs[batch].astype(np.float32)]
        for layer in layers[:-1]:
            seen.append(np.maximum(seen[-1] @ layer[:-1] + layer[-1], 0))
        output = seen[-1] @ layers[-1][:-1] + layers[-1][-1]
        # The gradient of cross-entropy, and then Adam.
        error = (np.tanh(base[batch, None] + output) - labels[batch, None]) / _BATCH
        for depth in reversed(range(len(layers))):
            gradient = np.vstack([seen[depth].T @ error, error.sum(0)])
            if depth:
                error = error @ layers[depth][:-1].T * (seen[depth] > 0)
            momenta[depth] += 0.1 * (gradient - momenta[depth])
            energies[depth] += 0.01 * (gradient**2 - energies[depth])
            layers[depth] -= rate * momenta[depth] / (np.sqrt(energies[depth]) + 1e-8)
    return layers


def write(ruleset: Ruleset, layers: list[Array]) -> None:
    rounded = [np.round(layer * _WEIGHT_UNIT).astype(int).ravel().tolist() for layer in layers]
    numbers = json.dumps(rounded, separators=(",", ":"))
    heading = "// @ts-check\n// Written by scripts/train_browser_networks.py."
    (_FOLDER / f"{ruleset}.js").write_text(f"{heading}\nexport default {numbers};\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the networks of the browser's AI.")
    parser.add_argument("rulesets", type=Ruleset, nargs="*", default=list(Ruleset))
    for ruleset in parser.parse_args().rulesets:
        write(ruleset, fit(ruleset, play(ruleset)))
        print(f"Wrote {ruleset}.js", flush=True)


if __name__ == "__main__":
    main()
