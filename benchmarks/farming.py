"""What each way of farming gains over honest play of the same strength, under the real rating code.

python -m benchmarks.farming
"""

import argparse
import os
import random
import statistics
import tempfile
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

if TYPE_CHECKING:
    from tests.support.farming.strategies import Strategy

GAMES = 100
ALLOWED_GAIN = 200
CLUB = [1100, 1200, 1300, 1400, 1500, 1500, 1600, 1700, 1800, 1900]
CLUB_ROUNDS = 40


def mean_rating(strategy: "Strategy", strength: int, runs: int) -> tuple[float, bool]:
    """And whether most runs ended provisional."""
    from tests.support.farming.world import new_world

    ratings, provisional = [], 0
    for seed in range(runs):
        with new_world(seed) as world:
            player = strategy(world, strength, GAMES)
            ratings.append(player.rating)
            provisional += player.provisional
        if world.rng.getstate() == random.Random(seed).getstate():
            break  # Every result was arranged, so another seed would change nothing.
    return statistics.fmean(ratings), 2 * provisional > len(ratings)


def print_gains(strengths: list[int], runs: int, only: str) -> None:
    from tests.support.farming.strategies import FARMING, HONEST, against_ai

    print(f"{'True strength':48}", *(f"{strength:6}  " for strength in strengths))
    honest = {strength: mean_rating(against_ai, strength, 4 * runs)[0] for strength in strengths}
    print(f"{'Honest, against the AI: the rating':48}", *(f"{rating:6.0f}  " for rating in honest.values()))
    for name, strategy in (HONEST | FARMING).items():
        if only.lower() not in name.lower():
            continue
        cells = []
        for strength in strengths:
            rating, provisional = mean_rating(strategy, strength, runs)
            gain = round(rating - honest[strength])
            cells.append(f"{gain:+6}{'?' if provisional else ' '}{'!' if gain > ALLOWED_GAIN else ' '}")
        print(f"{name:48}", *cells, flush=True)
    print(f"? provisional in most runs   ! gains more than {ALLOWED_GAIN}")


def print_club(runs: int) -> None:
    from tests.support.farming.strategies import club
    from tests.support.farming.world import new_world

    tables = []
    for seed in range(runs):
        with new_world(seed) as world:
            tables.append([member.rating for member in club(world, CLUB, CLUB_ROUNDS)])
    fit = statistics.fmean(statistics.correlation(CLUB, table) for table in tables)
    weakest, strongest = (statistics.fmean(table[place] for table in tables) for place in (0, -1))
    print(
        f"A closed club of {CLUB[0]} to {CLUB[-1]}, after {CLUB_ROUNDS} games each: "
        f"{weakest:.0f} to {strongest:.0f}, correlation {fit:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what each way of farming gains.")
    parser.add_argument("--strengths", type=int, nargs="+", default=[1100, 1500, 1900])
    parser.add_argument("--runs", type=int, default=5, help="seeds for each figure")
    parser.add_argument("--only", default="", help="the strategies whose names contain this")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # The models can be imported only after this, which is why the functions import them.
        os.environ.update(CROWNHEAD_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="site_config.settings")
        for name in ("DATABASE_URL", "REDIS_URL", "CROWNHEAD_RATE_LIMITS"):
            os.environ.pop(name, None)
        django.setup()
        call_command("migrate", verbosity=0)
        print_gains(asked.strengths, asked.runs, asked.only)
        print_club(asked.runs)
        django.db.connection.close()


if __name__ == "__main__":
    main()
