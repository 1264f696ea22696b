"""How often each level finds a shot, and how often it walks into one.

    python -m benchmarks.shots american

The positions come from games between weak levels, and are judged by a deep search.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass

from tqdm import tqdm

from games.ai import levels
from games.ai.analysis import Limit, analyse_state
from games.ai.scores import MAN
from games.engine import Draws, Move, Ruleset, State

SIFT_NODES = 3_000
JUDGE_NODES = 200_000
EVEN = 0.5 * MAN
WINNING = 0.9 * MAN


@dataclass(frozen=True)
class Shot:
    """In `trap`, which is even, `blunders` allow a shot. One leads to `position`, which `answers` win."""

    trap: State
    blunders: frozenset[Move]
    position: State
    answers: frozenset[Move]


def _value(state: State, move: Move, nodes: int) -> int:
    return analyse_state(state, Limit(nodes), bonuses={move: 0}).score


def _has_shot(state: State, nodes: int) -> bool:
    """The best line gives a piece away, and within eight turns has won more back."""
    if len(state.legal_moves) < 2 or state.legal_moves[0].captured:
        return False
    found = analyse_state(state, Limit(nodes))
    taken = [len(move.captured) for move in found.line[:8]]
    gain = sum(taken[::2]) - sum(taken[1::2])
    return found.score >= WINNING and len(taken) > 2 and taken[1] > 0 and gain > 0


def shots(ruleset: Ruleset, rng: random.Random) -> Iterator[Shot]:
    """At most one from each game."""
    while True:
        state, skip = State.start(ruleset, Draws.TOURNAMENT), rng.randrange(4, 30)
        for turn in range(60):
            if state.outcome:
                break
            if turn >= skip and (shot := _shot_from(state, rng)):
                yield shot
                break
            state = state.after(levels.move_for(state, 3, rng.getrandbits(32)))


def _shot_from(trap: State, rng: random.Random) -> Shot | None:
    if trap.legal_moves[0].captured or abs(analyse_state(trap, Limit(SIFT_NODES)).score) > EVEN:
        return None
    suspects = [move for move in trap.legal_moves if _has_shot(trap.after(move), SIFT_NODES)]
    blunders = [move for move in suspects if _has_shot(trap.after(move), JUDGE_NODES)]
    if not blunders:
        return None
    position = trap.after(rng.choice(blunders))
    values = {move: _value(position, move, JUDGE_NODES // 4) for move in position.legal_moves}
    answers = frozenset(move for move, value in values.items() if value > EVEN)
    # A position that any move wins is no test.
    return Shot(trap, frozenset(blunders), position, answers) if 0 < len(answers) <= 2 < len(values) else None


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the levels on generated shots.")
    parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--levels", type=int, nargs="+", default=list(levels.LEVELS))
    asked = parser.parse_args()
    source = shots(asked.ruleset, random.Random(asked.seed))
    sample = [next(source) for _ in tqdm(range(asked.positions), "Finding shots", leave=False)]
    print(f"Of {len(sample)} positions, {asked.ruleset}:\nlevel  walks in  finds it")
    for level in asked.levels:
        falls = sum(levels.move_for(s.trap, level, seed) in s.blunders for seed, s in enumerate(sample))
        finds = sum(levels.move_for(s.position, level, seed) in s.answers for seed, s in enumerate(sample))
        print(f"{level:5}{falls:10}{finds:10}", flush=True)


if __name__ == "__main__":
    main()
