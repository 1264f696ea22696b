"""Ends a game whose time has run out. `games.timing` says when that is."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.visitors import Visitor
from games import timing
from games.models import Limit, Match, Seat
from games.services import due_rows, heartbeat
from games.services.finish import finish
from games.services.store import retry_on_conflict

Arguments = ParamSpec("Arguments")

RETRY_AFTER = timedelta(seconds=5)


def due() -> list[str]:
    """Take a batch of matches that need a look, those with a running clock first."""
    heartbeat.beat_if_late()
    matches = Match.objects.order_by(F("clock_since").asc(nulls_last=True), "deadline")
    return due_rows.take(matches, "deadline", RETRY_AFTER)


@retry_on_conflict
def enforce(match: Match) -> Match:
    deadline = timing.of(match).deadline()
    if deadline and deadline.at <= timezone.now():
        _end_at(match, deadline)
    elif not match.awaits_ai:
        # Nothing is due after all, so the job need not come back until something is.
        unchanged = Match.objects.filter(id=match.id, version=match.version)
        unchanged.update(deadline=timing.of(match).next_check())
    return match


def unless_flag_fell(
    change: Callable[Concatenate[Match, Arguments], Match],
) -> Callable[Concatenate[Match, Arguments], Match]:
    """A command that comes after the flag has fallen is not carried out, and ends the game on time."""

    @wraps(change)
    def checked(match: Match, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Match:
        deadline = timing.of(match).deadline()
        if deadline and deadline.limit is Limit.CLOCK:
            # If this credits an outage, the match has a new version, and the command is retried.
            heartbeat.beat_if_late()
            if deadline.at <= timezone.now():
                _end_at(match, deadline)
                return match
        return change(match, *args, **kwargs)

    return checked


def note_expiry_seen(match: Match, visitor: Visitor) -> None:
    if match.missed_limit == Limit.DAY:
        Seat.objects.owned_by(visitor).filter(match=match, expiry_unseen=True).update(expiry_unseen=False)


@transaction.atomic
def _end_at(match: Match, deadline: timing.Deadline) -> None:
    finish(match, timing.of(match).outcome_at_deadline(deadline.limit), deadline.limit)
    if deadline.limit is Limit.DAY:
        Seat.objects.filter(match=match).update(expiry_unseen=True)
