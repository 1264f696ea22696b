"""How the desk's pages slow down from 1,000 accounts to 100,000, and how long the largest ban takes.

python -m benchmarks.desk
"""

import time
from typing import Any

from django.db import transaction

from benchmarks import leaderboard
from benchmarks.growth import compare, milliseconds

# One account in ten has been reported and dealt with, and one in 25 of those waits again.
ACCOUNTS_A_CASE = 10
CASES_A_WAITING_ONE = 25


def fill(start: int, stop: int) -> None:
    from django.utils import timezone

    from accounts.models import User
    from games.desk.figures import counting
    from games.desk.models import Action, Case, Report

    leaderboard.add_players(start, stop)
    now, players = timezone.now(), list(User.objects.filter(is_staff=False).order_by("id")[start:])
    with transaction.atomic():
        cases = Case.objects.bulk_create(
            Case(about="player", subject_id=one.pk, title=one.username) for one in players[::ACCOUNTS_A_CASE]
        )
        Report.objects.bulk_create(Report(case=one, complaint="spam", title=one.title) for one in cases * 3)
        Action.objects.bulk_create(Action(case=one, measure="dismiss", staff="keeper") for one in cases)
        # Enough for a full page at either size.
        waiting = cases[:20] + cases[::CASES_A_WAITING_ONE]
        Case.objects.filter(pk__in=[one.pk for one in waiting]).update(waiting_since=now)
    User.objects.get_or_create(username="keeper", is_staff=True)
    counting.count(now.date())


def measure() -> dict[str, float]:
    from django.test import Client

    from accounts.models import User
    from games.desk.models import Case

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get(username="keeper"))

    def page(path: str) -> float:
        assert client.get(path).status_code == 200
        return milliseconds(lambda: client.get(path))

    case = Case.objects.waiting()[0]
    return {
        "the queue": page("/desk/"),
        "a player's case": page(case.get_absolute_url()),
        "a search by name": page("/desk/?q=p1"),
        "the log": page("/desk/log/"),
        "the site's plots": page("/desk/site/"),
        "the owner's words": page("/desk/words/"),
        "the largest ban": time_ban(case),
    }


@transaction.atomic
def time_ban(case: Any) -> float:
    """Of an account that has beaten a different player in each of the games that a refund covers."""
    from django.utils import timezone

    from accounts.models import Result, User
    from accounts.ratings import refunds
    from games.desk import actions
    from games.desk.models import Measure

    cheat, staff = case.find_subject(), User.objects.get(username="keeper")
    victims = User.objects.exclude(pk__in=[cheat.pk, staff.pk]).order_by("id")[: refunds.MOST_GAMES]
    alike = {"ruleset": "american", "turns": 50, "assisted": False, "finished_at": timezone.now()}
    Result.objects.bulk_create(
        Result(user=user, opponent=other, match_id=f"v{one.pk}", rating=3000, rating_change=change, **alike)
        for one in victims
        for user, other, change in ((cheat, one, 9), (one, cheat, -9))
    )
    began = time.perf_counter()
    assert actions.take(case, Measure.BAN, staff).details["victims"] > 0.99 * refunds.MOST_GAMES
    transaction.set_rollback(True)
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    compare(fill, measure)
