"""Self-play, a round at a time. A run keeps its rounds in a folder, and goes on from them."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from games.ai import shipped
from games.ai.driver import prepare
from games.ai.options import Limit, Options
from games.ai.rules import UNLIMITED
from games.ai.tablebase import blocks, files
from games.ai.tablebase.material import shipped_pieces
from games.ai.training import selfplay
from games.ai.training.network import Array
from games.engine import Draws, Ruleset, State

POSITIONS_A_ROUND = 500_000
_TABLE = Limit(nodes=1 << 16)


def play(
    ruleset: Ruleset, weights: shipped.Weights, folder: Path, rounds: int, nodes: int, seed: int
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network = shipped.network_from(ruleset, weights)
    for number in tqdm(range(rounds), "Playing", unit="round", disable=None):
        if not (path := folder / f"round-{number:04}.npz").exists():
            own_seed = int(np.random.default_rng([seed, number]).integers(1 << 60))
            samples = play_positions(ruleset, network, nodes, own_seed, POSITIONS_A_ROUND)
            # Under another name until it is whole, so that a run may be stopped at any moment.
            np.savez(unfinished := folder / "unfinished.npz", samples=samples)
            unfinished.replace(path)


def play_positions(
    ruleset: Ruleset,
    network: shipped.Network,
    nodes: int,
    seed: int,
    wanted: int,
    *,
    to_the_end: bool = False,
) -> Array:
    """A game stops where the tablebase takes over, unless it is played `to_the_end`."""
    # The search has only what the site ships. Larger endings, if they are built, correct the labels.
    options = Options(tablebase_pieces=0 if to_the_end else shipped_pieces(ruleset))
    work = prepare(State.start(ruleset, Draws.TOURNAMENT), _TABLE, options, network)
    work["node_limit"] = UNLIMITED
    with blocks.attached(work, ruleset, Draws.TOURNAMENT):
        return selfplay.play_games(work, seed, nodes, files.most_pieces(ruleset), wanted)


def read(folders: Iterable[Path]) -> Array:
    parts = []
    for folder in folders:
        if not (paths := sorted(folder.glob("round-*.npz"))):
            raise FileNotFoundError(f"{folder} holds no rounds. Make some with the command play.")
        for path in paths:
            with np.load(path) as stored:
                parts.append(stored["samples"])
    return np.concatenate(parts)
