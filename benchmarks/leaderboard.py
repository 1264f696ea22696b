"""How the leaderboard, a rank and a profile slow down from 1,000 players to 100,000.

python -m benchmarks.leaderboard
"""

import os
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from datetime import timedelta

import django
from django.db import connection, transaction
from tqdm import tqdm

RESULTS_A_PLAYER = 10
REPEATS = 15
ROUNDS = 5


def add_players(start: int, stop: int) -> None:
    from django.utils import timezone

    from accounts import ladder
    from accounts.models import Band, Rating, Result, User

    rng, now = random.Random(start), timezone.now()
    for first in tqdm(range(start, stop, 1000), "Adding players", unit_scale=1000):
        with transaction.atomic():
            users = User.objects.bulk_create(User(username=f"p{n}") for n in range(first, first + 1000))
            ratings = [
                Rating(
                    user=user,
                    ruleset="american",
                    rating=rng.gauss(1500, 250),
                    deviation=rng.uniform(50, 170),
                    played_at=now - timedelta(days=rng.uniform(0, 90)),
                )
                for user in users
            ]
            for rating in ratings:
                ladder.place(rating, now)
            Rating.objects.bulk_create(ratings)
            alike = {
                "ruleset": "american",
                "color": "red",
                "turns": 50,
                "assisted": False,
                "rating_change": 5,
            }
            Result.objects.bulk_create(
                Result(
                    user_id=rating.user_id,
                    match_id=f"{rating.user_id}g{game}",
                    finished_at=rating.played_at - timedelta(hours=game),
                    verdict=rng.choice(["win", "draw", "loss"]),
                    ai_level=rng.randint(1, 5),
                    rating=rating.rating + game,
                    **alike,
                )
                for game in range(RESULTS_A_PLAYER)
                for rating in ratings
            )
    counts = Counter(band for rating in Rating.objects.iterator() for band in ladder.bands_of(rating))
    Band.objects.all().delete()
    Band.objects.bulk_create(Band(ruleset=r, month=m, floor=f, players=n) for (r, m, f), n in counts.items())


def milliseconds(call: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def measure(database: str) -> dict[str, float]:
    from django.test import Client

    from accounts.ladder import Ladder

    connection.close()
    connection.settings_dict["NAME"] = database
    ladder = Ladder("american")
    # A provisional player in the thick of the crowd, three quarters of the way down.
    [rating] = ladder[len(ladder) * 3 // 4 : len(ladder) * 3 // 4 + 1]
    client = Client(SERVER_NAME="localhost")
    client.force_login(rating.user)

    def page(path: str) -> float:
        assert client.get(path).status_code == 200
        return milliseconds(lambda: client.get(path))

    return {
        "leaderboard, with own row": page("/leaderboard/"),
        "leaderboard, a deep page": page(f"/leaderboard/?page={len(ladder) * 3 // 4 // 50}"),
        "leaderboard, this month": page("/leaderboard/?period=month"),
        "own rank alone": milliseconds(lambda: ladder.rank(rating)),
        "profile": page(rating.user.get_absolute_url()),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The models can be imported only after this, which is why the functions import them.
        os.environ.update(CROWNHEAD_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="site_config.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        from site_config import startup

        startup.prepare()
        add_players(0, 1_000)
        paths = [f"{folder}/small.sqlite3", connection.settings_dict["NAME"]]
        connection.cursor().execute("VACUUM INTO %s", [paths[0]])
        add_players(1_000, 100_000)
        # The two sizes take turns, so that other work on the machine slows both alike.
        rounds = [measure(path) for _ in range(ROUNDS) for path in paths]
        connection.close()
    small, large = (
        {name: min(times[name] for times in rounds[size::2]) for name in rounds[0]} for size in (0, 1)
    )
    print(f"{'':28}{'1,000':>10}{'100,000':>10}{'ratio':>8}")
    for name in small:
        print(f"{name:28}{small[name]:8.2f}ms{large[name]:8.2f}ms{large[name] / small[name]:8.2f}")


if __name__ == "__main__":
    main()
