"""A player's whole history, a batch at a time, so that a download of any size takes the same memory.

Each batch is a query of its own. No cursor or connection is held while a slow client reads.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client, Throttle
from accounts.models import Result
from games.engine import Reason, Side
from games.models import Match, Seat

BATCH = 200

_DOWNLOADS = Throttle("history", per_browser="10/minute", per_address="120/minute")
# In hundreds of games. A history larger than a browser's whole allowance costs just that allowance.
_MOST_HUNDREDS = 1000
_GAMES = Throttle("history-games", per_browser=f"{_MOST_HUNDREDS}/hour", per_address="3000/hour")


def count_download(client: Client, count_games: Callable[[], int]) -> str | None:
    """None if that many games may be downloaded now, and otherwise how long to wait."""
    if not _DOWNLOADS.try_count(client):
        return _DOWNLOADS.wait(client)
    cost = min(count_games() // 100, _MOST_HUNDREDS)
    return _GAMES.wait(client, cost) if cost and not _GAMES.try_count(client, cost) else None


def once(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """One seat for each match. At a board for two, the player has both."""
    also_red = Exists(seats.filter(match_id=OuterRef("match_id"), side=Side.RED))
    return seats.exclude(also_red, side=Side.BLACK)


def finished(visitor: Visitor) -> QuerySet[Seat]:
    """The latest first. Continuations are left out, and so is a game called off before its first move."""
    seats = once(Seat.objects.owned_by(visitor)).filter(unfinished=False, match__continues=None)
    played = seats.exclude(match__reason=Reason.ABORTED, match__moved_at=None)
    return played.order_by("-match__finished_at", "-id")


def last_continuations(match_ids: Iterable[str]) -> dict[str | None, str]:
    """For each of these games that its players went on with, the id of the match that they got to."""
    continuations = Match.objects.filter(continues_id__in=match_ids).order_by("created_at")
    return dict(continuations.values_list("continues_id", "id"))


def matches(seats: QuerySet[Seat]) -> Iterator[QuerySet[Match]]:
    """The matches of these seats, oldest first."""
    last = 0
    while batch := dict(once(seats).filter(id__gt=last).order_by("id").values_list("id", "match_id")[:BATCH]):
        yield Match.objects.filter(id__in=batch.values()).order_by("created_at")
        last = max(batch)


def results(user_id: int, *fields: str) -> Iterator[list[dict[str, Any]]]:
    remaining = every = Result.objects.filter(user_id=user_id).order_by("finished_at", "id")
    while batch := list(remaining.values("id", "finished_at", *fields)[:BATCH]):
        yield [{name: row[name] for name in fields} for row in batch]
        at, last = batch[-1]["finished_at"], batch[-1]["id"]
        remaining = every.filter(Q(finished_at__gt=at) | Q(id__gt=last), finished_at__gte=at)
