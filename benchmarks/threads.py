"""How much sooner several threads reach a depth than one does. Run it on an idle machine.

python -m benchmarks.threads american international-10 --threads 2
"""

import argparse
from functools import partial

from benchmarks.speed import middlegames, timed, with_interval
from games.ai import parallel
from games.ai.analysis import Limit, Options, analyse_state
from games.engine import Ruleset, State


def gain(state: State, nodes: int, threads: int) -> float:
    """Each search starts with an empty table."""
    limit = Limit(depth=analyse_state(state, Limit(nodes)).depth)
    one, many = (
        timed(partial(analyse_state, state, limit, options=Options(threads=count)))[1]
        for count in (1, threads)
    )
    return one / many


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Time the search to a fixed depth, on one thread and on more."
    )
    parser.add_argument("rulesets", type=Ruleset, nargs="+")
    parser.add_argument("--threads", type=int, default=parallel.cores())
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=5_000_000, help="the depth is what this many reach")
    asked = parser.parse_args()
    for ruleset in asked.rulesets:
        gains = [
            gain(game.state, asked.nodes, asked.threads) for game in middlegames(ruleset, asked.positions)
        ]
        print(f"{ruleset}: {asked.threads} threads are {with_interval(gains)} times as fast")


if __name__ == "__main__":
    main()
