"""A match on one core, under tournament draws unless --draws says otherwise.

python -m benchmarks.match 5 samuel --seconds 0.05 --games 200
"""

import argparse

from benchmarks.strength import players
from benchmarks.strength.matches import play_match
from games.engine import Draws, Ruleset


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a match, and print the first player's score.")
    parser.add_argument("players", nargs=2, help=players.make.__doc__)
    parser.add_argument("--ruleset", type=Ruleset, choices=list(Ruleset), default=Ruleset.AMERICAN)
    parser.add_argument("--draws", type=Draws, choices=list(Draws), default=Draws.TOURNAMENT)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, help="for each move, in place of the levels' budgets")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if "samuel" in asked.players and asked.ruleset is not Ruleset.AMERICAN:
        parser.error("samuel plays American rules only.")
    first, second = (players.make(name, asked.seconds) for name in asked.players)
    tally = play_match((first, second), asked.ruleset, asked.games, asked.seed, asked.draws)
    print(f"{' against '.join(asked.players)}, {asked.ruleset}: {tally}")


if __name__ == "__main__":
    main()
