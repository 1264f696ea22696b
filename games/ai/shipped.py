"""The weights and tablebases in data/, read once when first needed."""

import lzma
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Draws, Ruleset

DATA = Path(__file__).parent / "data"
# The largest endings in the tablebases.
MAX_PIECES = 4

Weights = dict[str, NDArray[Any]]

# Kernels hold a tablebase by its address, so two threads must never each load a copy.
_loading = threading.Lock()


def weights_path(ruleset: Ruleset) -> Path:
    return DATA / f"weights-{ruleset}.npz"


def tablebase_path(ruleset: Ruleset, draws: Draws) -> Path:
    return DATA / f"endgames-{ruleset}-{draws}.xz"


@cache
def weights(ruleset: Ruleset) -> Weights:
    with np.load(weights_path(ruleset)) as stored:
        return dict(stored)


def tablebase(ruleset: Ruleset, draws: Draws) -> NDArray[np.int8]:
    """With no draw rule the tournament tablebase serves, its count being long enough for any win."""
    with _loading:
        return _read_tablebase(ruleset, Draws.STANDARD if draws is Draws.STANDARD else Draws.TOURNAMENT)


@cache
def _read_tablebase(ruleset: Ruleset, draws: Draws) -> NDArray[np.int8]:
    return np.frombuffer(lzma.decompress(tablebase_path(ruleset, draws).read_bytes()), np.int8)
