"""How far from the true strength honest play and each way of farming end, under the real rating code.

python -m benchmarks.farming
"""

import argparse
import os
import statistics
import tempfile

import django
from django.core.management import call_command

GAMES = 100
CLUB = [1100, 1200, 1300, 1400, 1500, 1500, 1600, 1700, 1800, 1900]
CLUB_ROUNDS = 40


def print_gains(strengths: list[int] | None, runs: int, only: str) -> None:
    from tests.support.farming import strategies
    from tests.support.farming.strategies import ALLOWED_ERROR, ALLOWED_GAIN, FARMING, HONEST

    strengths = strengths or strategies.TRUE_STRENGTHS
    print(f"{'True strength':48}", *(f"{strength:6}  " for strength in strengths))
    for name, strategy in (HONEST | FARMING).items():
        if only.lower() not in name.lower():
            continue
        # An honest row has a narrower aim, so luck must be a smaller part of it.
        cells, seeds = [], 4 * runs if name in HONEST else runs
        for strength in strengths:
            rating, provisional = strategies.mean_rating(strategy, strength, GAMES, seeds)
            gain = round(rating - strength)
            misses = abs(gain) > ALLOWED_ERROR if name in HONEST else gain > ALLOWED_GAIN
            cells.append(f"{gain:+6}{'?' if provisional else ' '}{'!' if misses else ' '}")
        print(f"{name:48}", *cells, flush=True)
    print(f"? provisional in most runs   ! honest and over {ALLOWED_ERROR} out, or gains over {ALLOWED_GAIN}")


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
    parser.add_argument("--strengths", type=int, nargs="+", help="by default 1100, 1500 and 1900")
    parser.add_argument(
        "--runs", type=int, default=5, help="seeds for each figure; four times as many if honest"
    )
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
