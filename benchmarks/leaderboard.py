"""How the leaderboard, a rank and a profile slow down from 1,000 players to 100,000.

python -m benchmarks.leaderboard
"""

import random
from collections import Counter
from datetime import timedelta

from django.db import transaction
from tqdm import tqdm

from benchmarks.growth import compare, milliseconds

RESULTS_A_PLAYER = 10


def add_players(start: int, stop: int) -> None:
    from django.utils import timezone

    from accounts.models import Band, Rating, Result, User
    from accounts.ratings import ladder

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


def measure() -> dict[str, float]:
    from django.test import Client

    from accounts.ratings.ladder import Ladder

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
        "own rank alone": milliseconds(lambda: ladder.place_if_established(rating)),
        "profile": page(rating.user.get_absolute_url()),
    }


if __name__ == "__main__":
    compare(add_players, measure)
