"""Gives the account `veteran` a long history, in the data folder that the environment names."""

import random
import sys
from datetime import timedelta

import django
from django.db import transaction
from django.utils import timezone

from benchmarks.load import long_game

_APART = timedelta(seconds=10)


@transaction.atomic
def add_games(count: int, rated: bool) -> None:
    from accounts.models import Result, User
    from games.engine import Game
    from games.models import Match, Seat

    user, now, start = User.objects.get(username="veteran"), timezone.now(), Game().fen
    moves = " ".join(long_game(random.Random(0))[:60])
    shared = {"ruleset": "american", "reason": "resigned", "finished_at": now}
    played = {"status": "over", "draws": "tournament", "winner": "black", "moves": moves}
    matches = Match.objects.bulk_create(
        Match(start_fen=start, fen=start, rated=rated, **played, **shared | {"finished_at": now - n * _APART})
        for n in range(count)
    )
    Seat.objects.bulk_create(
        seat
        for match in matches
        for seat in (Seat(match=match, side="red", user=user), Seat(match=match, side="black", ai_level=3))
    )
    lost = {"color": "red", "verdict": "loss", "turns": 60, "assisted": False, "ai_level": 3}
    Result.objects.bulk_create(Result(user=user, match_id=match.id, **lost, **shared) for match in matches)


if __name__ == "__main__":
    django.setup()
    add_games(int(sys.argv[1]), rated="--rated" in sys.argv)
