"""The search's speed beside samuel's, perft, and the time that a review and each level take.

python -m benchmarks.speed [RULESET ...]
"""

import argparse
import importlib.util
import math
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from benchmarks.strength.players import Samuel
from games.ai import choose_move
from games.ai.analysis import Limit, analyse_state
from games.ai.builds import build_of
from games.ai.encoding import encode_position
from games.ai.jit import for_build
from games.ai.levels import LEVELS
from games.ai.perft import perft
from games.ai.workspace import workspace_for
from games.engine import Draws, Game, Ruleset
from games.study.analysis.findings import REVIEW_LIMIT
from tests.support.national import PERFT

Returned = TypeVar("Returned")

SECONDS = 0.3
POSITIONS = 30
PERFT_DEPTH = 10


def timed(call: Callable[[], Returned]) -> tuple[Returned, float]:
    began = time.perf_counter()
    return call(), time.perf_counter() - began


def with_interval(ratios: list[float]) -> str:
    """Their geometric mean, and its 95% confidence interval."""
    logs = [math.log(ratio) for ratio in ratios]
    mean, margin = statistics.fmean(logs), 1.96 * statistics.stdev(logs) / math.sqrt(len(logs))
    return "{:.2f} ({:.2f} to {:.2f})".format(*map(math.exp, (mean, mean - margin, mean + margin)))


def middlegames(ruleset: Ruleset, count: int = POSITIONS) -> list[Game]:
    """From level 4's games, after 0 to 27 turns."""
    games = []
    for seed in range(count):
        game = Game(ruleset, "tournament")
        while game.legal_moves() and (len(game.moves) < 3 * (seed % 10) or len(game.legal_moves()) < 3):
            game.play(choose_move(game, 4, seed))
        games.append(game)
    return [game for game in games if not game.outcome]


def our_speed(game: Game) -> float:
    found, took = timed(partial(analyse_state, game.state, Limit(seconds=SECONDS)))
    return found.nodes / took


def compare_with_samuel(games: list[Game]) -> None:
    """The two take turns, so that a change in the machine's speed hits both."""
    samuel, ratios, speeds = Samuel(SECONDS), [], []
    samuel(games[0], 0)
    for game in games:
        samuel.nodes = 0
        took = timed(partial(samuel, game, 0))[1]
        speeds.append(samuel.nodes / took)
        ratios.append(our_speed(game) / speeds[-1])
    print(f"  samuel: {statistics.fmean(speeds) / 1e6:.1f} M nodes/s; ratio {with_interval(ratios)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the search.")
    parser.add_argument("rulesets", type=Ruleset, nargs="*", default=list(Ruleset))
    for ruleset in parser.parse_args().rulesets:
        games, work = middlegames(ruleset), workspace_for(ruleset, Draws.NONE)
        count_leaves = partial(for_build(perft, build_of(ruleset)), work, PERFT_DEPTH)
        leaves, took = timed(partial(count_leaves, *encode_position(ruleset.start, ruleset)))
        print(f"{ruleset}: perft {PERFT_DEPTH} is {leaves}, at {leaves / took / 1e6:.0f} M leaves/s")
        if ruleset in PERFT and leaves != (published := PERFT[ruleset][PERFT_DEPTH - 1]):
            raise SystemExit(f"The published count is {published}.")
        print(f"  search: {statistics.fmean(map(our_speed, games)) / 1e6:.1f} M nodes/s")
        if ruleset is Ruleset.AMERICAN and importlib.util.find_spec("samuel"):
            compare_with_samuel(games)
        game = Game(ruleset, "none")
        while len(game.moves) < 60 and game.legal_moves():
            game.play(choose_move(game, 4, seed=0))
        took = sum(timed(partial(analyse_state, state, REVIEW_LIMIT))[1] for state in game.states[:-1])
        print(f"  the review of {len(game.moves)} turns: {took:.1f} s")
        for level in LEVELS:
            times = [1000 * timed(partial(choose_move, game, level, 0))[1] for game in games]
            print(f"  level {level}: median {statistics.median(times):.1f} ms, longest {max(times):.1f} ms")


if __name__ == "__main__":
    main()
