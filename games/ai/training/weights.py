"""Learning by self-play: play a batch of games, fit the network to the latest ones, and repeat."""

from collections import deque
from pathlib import Path

import numpy as np
from tqdm import tqdm

from games.ai.driver import workspace_for
from games.ai.training import selfplay
from games.ai.training.network import BATCH, Array, Network
from games.engine import Draws, Ruleset, State

POSITIONS_A_ROUND = 100_000
STEPS_A_ROUND = 1200
_FIRST_NODES, _LAST_NODES = 100, 400
_FIRST_RATE, _LAST_RATE = 3e-3, 1e-4
_TRANSPOSITION_BITS = 15


def train(ruleset: Ruleset, rounds: int, seed: int, path: Path) -> None:
    rng = np.random.default_rng(seed)
    network = Network(rng)
    recent: deque[tuple[Array, Array]] = deque()
    progress = tqdm(range(rounds), f"Training {ruleset}", unit="round")
    for number in progress:
        done = number / max(rounds - 1, 1)
        nodes = round(_FIRST_NODES + done * (_LAST_NODES - _FIRST_NODES))
        recent.append(_play(ruleset, network, nodes, int(rng.integers(1 << 60))))
        # Older games were played by a weaker network, so only the later half is kept.
        if len(recent) > 1 + number // 2:
            recent.popleft()
        rows, labels = (np.concatenate(parts) for parts in zip(*recent, strict=True))
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - done)
        batches = rng.integers(len(rows), size=(min(STEPS_A_ROUND, 4 * len(rows) // BATCH), BATCH))
        errors = [network.learn(rows[batch], labels[batch], rate) for batch in batches]
        progress.set_postfix(error=f"{np.mean(errors):.4f}")
        np.savez_compressed(path, allow_pickle=False, **network.rounded())


def _play(ruleset: Ruleset, network: Network, nodes: int, seed: int) -> tuple[Array, Array]:
    work = workspace_for(State(ruleset, Draws.TOURNAMENT), network.rounded())
    work.transposition_mask = (1 << _TRANSPOSITION_BITS) - 1
    work.transpositions[: 1 << _TRANSPOSITION_BITS] = 0
    room = POSITIONS_A_ROUND + selfplay.MAX_TURNS
    rows, labels = np.zeros((room, 5), np.int64), np.zeros(room, np.float32)
    selfplay.play_games(work, seed, nodes, rows, labels, POSITIONS_A_ROUND)
    return rows[:POSITIONS_A_ROUND], labels[:POSITIONS_A_ROUND]
