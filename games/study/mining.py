"""Remakes the shipped puzzles.

python -m games.study.mining american
"""

import argparse
import json

from games.engine import Ruleset
from games.study.puzzles.catalogue import data_path
from games.study.puzzles.mining import mine


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m games.study.mining", description="Remake the shipped puzzles."
    )
    parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    rows = ",\n".join(map(json.dumps, mine(asked.ruleset, asked.seed)))
    data_path(asked.ruleset).write_text(f"[\n{rows}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
