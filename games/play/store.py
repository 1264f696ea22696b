"""Reads a match, and writes it back only if nobody else has changed it meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.http import Http404
from django.utils import timezone

from games import fastpath
from games.engine import Side
from games.errors import RefusedError
from games.models import Kind, Match, Seat
from games.models.match import OFFER_FIELDS
from games.play import snapshots, timing
from games.play.refusals import Denied
from games.play.signals import match_changed, slow_game_changed

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_ATTEMPTS = 5
_IDS_PER_QUERY = 900
_NEWS_OF_A_SLOW_GAME = {"moves", "status", *OFFER_FIELDS}


class VersionConflictError(Exception):
    """Another change to the match was committed first."""


class NoSuchMatchError(RefusedError, Http404):
    """A view that does not catch it answers 404."""


def id_of(match: Match | str) -> str:
    return match.id if isinstance(match, Match) else match


def load(match_id: str) -> Match:
    """With its seats and their users. It is one query, so all are from the same moment."""
    seats = list(Seat.objects.filter(match_id=match_id).select_related("match__challenged", "user"))
    if not seats:
        raise NoSuchMatchError(Denied.NO_SUCH_GAME.code, Denied.NO_SUCH_GAME())
    match = seats[0].match
    match.seat = {Side(seat.side): seat for seat in seats}
    for seat in seats:
        seat.match = match
    return match


def snapshot(match_id: str) -> snapshots.Snapshot:
    return snapshots.take(load(match_id))


def versions(match_ids: list[str]) -> dict[str, int]:
    return dict(row for batch in _batches(match_ids) for row in batch.values_list("id", "version"))


def versions_and_serials(match_ids: list[str]) -> list[tuple[str, int, int]]:
    """Each match's id, version and presence serial."""
    serial = Sum("seats__presence_changes", default=0)
    batches = (batch.values_list("id", "version").annotate(serial=serial) for batch in _batches(match_ids))
    return [row for batch in batches for row in batch]


def _batches(match_ids: list[str]) -> Iterator[QuerySet[Match]]:
    for start in range(0, len(match_ids), _IDS_PER_QUERY):
        yield Match.objects.filter(id__in=match_ids[start : start + _IDS_PER_QUERY])


def commit(match: Match, event: snapshots.Event | None = None, *, is_activity: bool = True) -> Match:
    """Store the match as its next version, and send `match_changed` once the transaction has committed."""
    if is_activity:
        match.updated_at = timezone.now()
    match.deadline = timing.of(match).next_check()
    # The deadline job postpones `deadline` without a new version, so the stored one may differ unseen.
    values = match.changed_values() | {"deadline": match.deadline, "version": match.version + 1}
    is_news = match.kind == Kind.SLOW and _NEWS_OF_A_SLOW_GAME & values.keys()
    with transaction.atomic() if is_news else nullcontext():
        if not fastpath.update_match(match, values):
            raise VersionConflictError
        match.version += 1
        match.stored_values = {**match.stored_values, **values}
        if is_news:
            slow_game_changed.send(Match, match=match, changed=values.keys())
    transaction.on_commit(
        partial(match_changed.send_robust, Match, match=match, event=event, changed=values.keys())
    )
    return match


def lock(match_id: str) -> None:
    """Inside a transaction. Lock a match before its seats, or two writers can deadlock."""
    Match.objects.select_for_update().filter(id=match_id).exists()


def retry_on_conflict(
    change: Callable[Concatenate[Match, Arguments], Returned],
) -> Callable[Concatenate[Match | str, Arguments], Returned]:
    """Make a service that takes a match or its id, reads the latest version, and retries on conflict.

    A match that is passed in is left as it was. The service returns the changed one.
    """

    @wraps(change)
    def service(match: Match | str, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        for _ in range(_ATTEMPTS):
            try:
                return change(load(id_of(match)), *args, **kwargs)
            except VersionConflictError:
                continue
        raise Denied.CHANGED_MEANWHILE.error()

    return service
