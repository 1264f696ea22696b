"""The networks' weights in data/, read once when first needed."""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.ai import folders
from games.ai.builds import build_of
from games.ai.features import HIDDEN, NETWORK, VIEW, inputs_of
from games.ai.memory import aligned_zeros
from games.engine import Ruleset

# As a file holds them: `rows` for one side's view, and `outputs` for each phase.
Weights = dict[str, NDArray[Any]]
# An array of one `features.NETWORK`.
Network: TypeAlias = NDArray[Any]


def weights_path(ruleset: Ruleset) -> Path:
    return folders.SHIPPED / f"weights-{ruleset}.npz"


def read_weights(path: Path) -> Weights:
    with np.load(path) as stored:
        return dict(stored)


def network(ruleset: Ruleset, path: Path | None = None) -> Network:
    """The shipped one, unless `path` names another file."""
    return _read_network(ruleset, path or weights_path(ruleset))


@cache
def _read_network(ruleset: Ruleset, path: Path) -> Network:
    return network_from(ruleset, read_weights(path))


def network_from(ruleset: Ruleset, weights: Weights) -> Network:
    made, rows, outputs = aligned_zeros(NETWORK), weights["rows"], weights["outputs"]
    made["rows"][0, : len(rows)] = np.hstack([rows, rows[inputs_of(build_of(ruleset)).turned]])
    made["outputs"] = np.stack([outputs, np.roll(outputs, VIEW, axis=-1)], axis=1).reshape(-1, HIDDEN)
    return made
