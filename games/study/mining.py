"""Adds to the shipped puzzles until every quota is filled.

python -m games.study.mining american
"""

import argparse

from games.engine import Ruleset
from games.study.learn.puzzles import catalogue
from games.study.learn.puzzles.mining import mine


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m games.study.mining", description="Add to the shipped puzzles until every quota is filled."
    )
    parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    # The shipped ones stay, since their links must go on working.
    puzzles = list(catalogue.of_ruleset(asked.ruleset))
    for puzzle in mine(asked.ruleset, asked.seed, puzzles):
        puzzles.append(puzzle)
        catalogue.save(asked.ruleset, puzzles)


if __name__ == "__main__":
    main()
