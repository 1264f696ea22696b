"""Each level against the one below, and the fixed ratings that follow.

python -m benchmarks.ladder american --draws standard
"""

import argparse
from itertools import accumulate, pairwise

from benchmarks.strength import players
from benchmarks.strength.matches import play_match
from games.engine import Draws, Ruleset

RUNGS = ("random", "1", "2", "3", "4", "5")
LEVEL_3_RATING = 1500


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the gaps between the levels.")
    parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
    parser.add_argument("--draws", type=Draws, choices=list(Draws), default=Draws.TOURNAMENT)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--top-games", type=int, default=24, help="for 5 against 4, which is slow")
    parser.add_argument("--top-seconds", type=float, help="for each move of level 5, in place of its budget")
    asked = parser.parse_args()
    gaps = []
    for lower, upper in pairwise(RUNGS):
        games, seconds = (asked.top_games, asked.top_seconds) if upper == RUNGS[-1] else (asked.games, None)
        pair = players.make(upper, seconds), players.make(lower, None)
        tally = play_match(pair, asked.ruleset, games, draws=asked.draws)
        print(f"{upper} against {lower}: {tally}", flush=True)
        gaps.append(tally.rating_gap)
    heights = list(accumulate(gaps[1:], initial=0.0))
    print("Ratings:", *(f"{LEVEL_3_RATING + height - heights[2]:.0f}" for height in heights))


if __name__ == "__main__":
    main()
