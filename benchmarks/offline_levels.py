"""The browser's levels against the server's, in each ruleset. It needs Node.js.

python -m benchmarks.offline_levels --levels 1 2 3 --games 200
python -m benchmarks.offline_levels american --levels 5 --against 4 --games 10
"""

import argparse

from benchmarks.strength.matches import Conditions, play_match
from games.ai.analysis import warm_up
from games.ai.levels import LEVELS
from games.engine import Draws, Ruleset


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the score of each of the browser's levels.")
    parser.add_argument("rulesets", type=Ruleset, nargs="*", default=list(Ruleset))
    parser.add_argument("--levels", type=int, nargs="+", choices=LEVELS, default=[1, 2, 3, 4])
    parser.add_argument("--against", type=int, choices=LEVELS, help="by default, the server's same level")
    parser.add_argument("--draws", type=Draws, choices=list(Draws), help="by default, each that players have")
    parser.add_argument("--games", type=int, default=200, help="for each level and ruleset")
    parser.add_argument("--jobs", type=int, default=1, help="games at once, each on one core")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if asked.games < 2 or asked.games % 2:
        parser.error("--games must be even, since each opening is played with both colours.")
    rows = [(one, draws) for one in asked.rulesets for draws in one.draws if asked.draws in (None, draws)]
    if not rows:
        parser.error(f"None of these rulesets has {asked.draws} draws.")
    warm_up()  # Once, and not in each match's processes.
    for level in asked.levels:
        against = asked.against or level
        for ruleset, draws in rows:
            conditions = Conditions(ruleset, draws, seed=asked.seed)
            tally = play_match((f"browser:{level}", str(against)), conditions, asked.games, asked.jobs)
            print(f"{level} against the server's {against}, {ruleset}, {draws} draws: {tally}", flush=True)


if __name__ == "__main__":
    main()
