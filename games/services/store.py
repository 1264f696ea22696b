"""Reads a match, and writes it back only if nobody else changed it meanwhile."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.utils import timezone

from games import snapshots
from games.errors import RefusedError
from games.models import INVITATION_LIFE, Match, Status
from games.services import rows

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_ATTEMPTS = 5
_IDS_A_QUERY = 900
_AI_TURN_UNWATCHED = timedelta(seconds=5)
RATED_GAME_LEFT = timedelta(hours=24)
FIRST_MOVE_WHEN_PAIRED = timedelta(minutes=2)


class OvertakenError(Exception):
    """Another change to the match was committed first."""


def load(match_id: str) -> Match:
    if match := rows.read(match_id):
        return match
    raise RefusedError("not_found", "This game does not exist.")


def snapshot(match_id: str) -> snapshots.Snapshot:
    return snapshots.take(load(match_id))


def versions(match_ids: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for start in range(0, len(match_ids), _IDS_A_QUERY):
        found.update(
            Match.objects.filter(id__in=match_ids[start : start + _IDS_A_QUERY]).values_list("id", "version")
        )
    return found


def commit(match: Match) -> None:
    match.updated_at = timezone.now()
    match.deadline = next_deadline(match)
    if not rows.write(match):
        raise OvertakenError


def next_deadline(match: Match) -> datetime | None:
    if match.status == Status.WAITING:
        return match.created_at + INVITATION_LIFE
    if match.awaits_ai:
        return match.updated_at + _AI_TURN_UNWATCHED
    if match.status == Status.OVER:
        return None
    if match.clock and match.clock.falls_at:
        return match.clock.falls_at
    if match.awaits_first_moves:
        return (match.moved_at or match.created_at) + FIRST_MOVE_WHEN_PAIRED
    return (match.moved_at or match.updated_at) + RATED_GAME_LEFT if match.rated else None


def on_latest(
    change: Callable[Concatenate[Match, Arguments], Returned],
) -> Callable[Concatenate[str, Arguments], Returned]:
    """Turn a change to a match into a service that takes its id, and starts over if overtaken."""

    @wraps(change)
    def service(match_id: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        for _ in range(_ATTEMPTS):
            try:
                return change(load(match_id), *args, **kwargs)
            except OvertakenError:
                continue
        raise RefusedError("busy", "The game changed while that was on its way. Please try again.")

    return service
