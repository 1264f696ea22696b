"""How the deadline job, /my-games/ and the outbox slow down from 1,000 open slow games to 100,000.

python -m benchmarks.slow_games
"""

import random
import statistics
import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from tqdm import tqdm

from benchmarks.growth import REPEATS, compare, milliseconds

GAMES_A_PLAYER = 20
DUE_A_ROUND = 20
OPENING = ["11-15", "23-19", "8-11", "22-17", "4-8"]


def add_games(start: int, stop: int) -> None:
    """Copies of one real game, with other players and deadlines."""
    from accounts.identity.visitors import Visitor
    from accounts.models import News, Notification, User
    from games.engine import Side
    from games.models import Match, Seat, Source, Status
    from games.play import setup

    with transaction.atomic():
        seats = {side: setup.seat_for(Visitor(guest=side)) for side in Side}
        model = Match(source=Source.INVITATION, status=Status.PLAYING)
        setup.create(model, setup.Options(time_control="3d"), seats, OPENING)
        columns = dict(Match.objects.values().get(id=model.id))
        transaction.set_rollback(True)
    rng, now = random.Random(start), timezone.now()
    for first in tqdm(range(start, stop, 1000), "Adding games", unit_scale=1000):
        with transaction.atomic():
            users = User.objects.bulk_create(
                User(username=f"p{first + n}") for n in range(2000 // GAMES_A_PLAYER)
            )
            matches, rows, reminders = [], [], []
            for number in range(1000):
                since = now - timedelta(days=rng.uniform(0, 2))
                times = {"clock_since": since, "moved_at": since, "deadline": since + timedelta(days=3)}
                matches.append(match := Match(**(columns | times | {"id": f"{rng.getrandbits(48):012x}"})))
                red, black = (users[(number + offset) % len(users)] for offset in (0, 1))
                rows += [
                    Seat(match=match, side=side, user=user, unfinished=True)
                    for side, user in zip(Side, (red, black), strict=True)
                ]
                due = since + timedelta(hours=60)
                reminders.append(
                    Notification(
                        user=black, kind=News.DEADLINE, subject_id=match.id, made_for=due, send_at=due
                    )
                )
            Match.objects.bulk_create(matches)
            Seat.objects.bulk_create(rows)
            Notification.objects.bulk_create(reminders)


def deadline_round() -> int:
    from games.play import deadlines

    ended = [deadlines.enforce(one).reason for one in deadlines.due()]
    return ended.count("timeout")


def busy_round() -> float:
    """Milliseconds. It is rolled back, so every repeat has the same games to end."""
    from games.models import Match

    with transaction.atomic():
        late = list(Match.objects.order_by("deadline").values_list("id", flat=True)[:DUE_A_ROUND])
        now = timezone.now()
        Match.objects.filter(id__in=late).update(clock_since=now - timedelta(days=3), deadline=now)
        began = time.perf_counter()
        assert deadline_round() == DUE_A_ROUND
        took = time.perf_counter() - began
        transaction.set_rollback(True)
    return 1000 * took


def measure() -> dict[str, float]:
    from django.conf import settings
    from django.test import Client

    from accounts.identity.visitors import Visitor
    from accounts.models import User
    from accounts.notifications import outbox
    from accounts.notifications.mail import Mail
    from games.my_games import agenda
    from games.play import timing
    from games.upkeep import heartbeat

    settings.MAIL_IS_SET_UP = True
    # No server runs here, and the gaps between its beats would each be credited as an outage.
    heartbeat.this_server.last_beat = timezone.now() + timedelta(days=1)
    client = Client(SERVER_NAME="localhost")
    player = User.objects.get(username="p7")
    client.force_login(player)
    assert client.get("/my-games/").text.count("small-board") == GAMES_A_PLAYER
    times = {
        "deadline job, nothing due": milliseconds(deadline_round),
        f"deadline job, {DUE_A_ROUND} games to end": statistics.median(busy_round() for _ in range(REPEATS)),
        f"/my-games/, {GAMES_A_PLAYER} games": milliseconds(lambda: client.get("/my-games/")),
        "the menu's badge": milliseconds(lambda: agenda.waiting_for(Visitor(player.pk))),
        "mail job, nothing due": milliseconds(lambda: outbox.players_due(Mail)),
    }
    began = time.perf_counter()
    with transaction.atomic():
        timing.credit_outage(timedelta(seconds=10), timezone.now())
    return times | {"crediting an outage": 1000 * (time.perf_counter() - began)}


if __name__ == "__main__":
    compare(add_games, measure)
