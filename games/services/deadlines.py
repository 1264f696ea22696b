"""What the server does to a match unasked."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import transaction
from django.utils import timezone

from accounts.visitors import Visitor
from games import snapshots
from games.engine import Outcome, Reason
from games.models import Match, Seat
from games.services import pulse
from games.services.finish import finish
from games.services.store import on_latest
from games.snapshots import Snapshot

Arguments = ParamSpec("Arguments")

BATCH = 200


def due() -> list[str]:
    pulse.beat_if_late()
    overdue = Match.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    return list(overdue.values_list("id", flat=True)[:BATCH])


@on_latest
def enforce(match: Match) -> Snapshot:
    """An overdue AI is left to play its turn: it never forfeits."""
    if match.deadline and match.deadline <= timezone.now() and not match.awaits_ai:
        _end_overdue(match)
    return snapshots.take(match)


def in_time(
    change: Callable[Concatenate[Match, Arguments], Snapshot],
) -> Callable[Concatenate[Match, Arguments], Snapshot]:
    """A command that comes after the flag has fallen ends the game on time, as the next round would."""

    @wraps(change)
    def timely(match: Match, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Snapshot:
        clock = match.clock
        if clock and clock.running:
            # If this credits an outage, the match has a new version, and the command starts over.
            pulse.beat_if_late()
            if clock.has_fallen(timezone.now()):
                _end_overdue(match)
                return snapshots.take(match)
        return change(match, *args, **kwargs)

    return timely


def note_expiry_seen(match: Match, visitor: Visitor) -> None:
    if match.expired:
        Seat.objects.owned_by(visitor).filter(match=match, expiry_unseen=True).update(expiry_unseen=False)


@transaction.atomic
def _end_overdue(match: Match) -> None:
    match.expired = match.expires_at is not None and not match.awaits_first_moves
    reason = Reason.TIMEOUT if match.clock_since else Reason.ABANDONED
    finish(
        match,
        Outcome(match.state.turn.opponent, reason)
        if match.both_have_moved
        else Outcome(None, Reason.ABORTED),
    )
    if match.expired:
        Seat.objects.filter(match=match).update(expiry_unseen=True)
