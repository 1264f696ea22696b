"""Ends a game whose time has run out. `games.play.timing` says when that is."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.engine import Outcome, Reason
from games.models import Attendance, Heartbeat, Limit, Match, Seat
from games.play import lag, policy, timing
from games.play.finish import finish
from games.play.store import VersionConflictError, commit, lock, retry_on_conflict
from games.upkeep import due_rows, heartbeat, stalls

Arguments = ParamSpec("Arguments")

RETRY_AFTER = timedelta(seconds=5)


def due() -> list[str]:
    """Take a batch of matches that need a look. The newest clocks come first, so live games before slow."""
    heartbeat.beat_if_late()
    matches = Match.objects.order_by(F("clock_since").desc(nulls_last=True), "deadline")
    return due_rows.take(matches, "deadline", RETRY_AFTER)


@retry_on_conflict
def enforce(match: Match) -> Match:
    credit_before = match.outage_credit
    if missed := _missed_deadline(match, timing.of(match).grace()):
        _end_at(match, missed)
    elif match.outage_credit != credit_before:
        commit(match)
    elif not match.awaits_ai:
        # Nothing can be decided yet, so the job comes back when something can.
        unchanged = Match.objects.filter(id=match.id, version=match.version)
        unchanged.update(deadline=timing.of(match).next_check())
    return match


def unless_flag_fell(
    change: Callable[Concatenate[Match, Visitor, Arguments], Match],
) -> Callable[Concatenate[Match, Visitor, Arguments], Match]:
    """A command that comes after the flag has fallen is not carried out, and ends the game on time.

    Anyone but the side to move must first wait for a move that may be on its way.
    """

    @wraps(change)
    def checked(
        match: Match, visitor: Visitor, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Match:
        if match.clock_since:
            # If this credits an outage, the match has a new version, and the command is retried.
            heartbeat.beat_if_late()
            is_mover = match.seat[match.state.turn].owner == visitor
            if missed := _missed_deadline(match, timedelta() if is_mover else timing.of(match).grace()):
                return _end_at(match, missed)
        return change(match, visitor, *args, **kwargs)

    return checked


def credit_lag(match: Match, think: int) -> None:
    """After the stalls, or they would be given back twice."""
    _credit(match, stalls.recent())
    lag.give_back(match, think, timezone.now())


@retry_on_conflict
@unless_flag_fell
def claim(match: Match, visitor: Visitor, *, win: bool) -> Match:
    """Against a player who has left an online game, or who does not move."""
    # If this credits an outage, the match or the seat changes, and the claim is judged again.
    heartbeat.beat_if_late()
    side = policy.require(match, visitor, policy.Action.CLAIM)
    missed, opponent = timing.of(match).claim(), match.seat[side.opponent]
    assert missed
    with transaction.atomic():
        lock(match.id)
        # With the seat locked, a return either came before this, or waits and finds the game over.
        unchanged = Seat.objects.filter(pk=opponent.pk, presence_changes=opponent.presence_changes)
        if not unchanged.select_for_update().exists():
            raise VersionConflictError
        return finish(match, Outcome(side if win else None, Reason.ABANDONED), missed.limit)


def _missed_deadline(match: Match, grace: timedelta) -> timing.Deadline | None:
    """First gives a running clock back the stalls of the servers that could have taken the move."""
    _credit(match, stalls.recent())
    deadline = _passed_deadline(match, grace)
    if deadline is None or deadline.limit is not Limit.CLOCK:
        return deadline
    for server in _other_servers_of(match.seat[match.state.turn]):
        if server.at < deadline.at + grace:
            return None  # It may be stalled just now, with the move in its queue. Its next beat will tell.
        _credit(match, server.stalls)
    return _passed_deadline(match, grace)


def _passed_deadline(match: Match, grace: timedelta) -> timing.Deadline | None:
    deadline = timing.of(match).deadline()
    return deadline if deadline and deadline.at + grace <= timezone.now() else None


def _credit(match: Match, recent: Sequence[stalls.Stall]) -> None:
    if recent and match.moved_at:
        timing.of(match).credit_stalls(stalls.total_since(match.moved_at, recent))


def _other_servers_of(seat: Seat) -> list[Heartbeat]:
    """The live servers that the player is connected to, unless this is one of them."""
    names = set(Attendance.objects.filter(seat=seat).values_list("server", flat=True))
    if heartbeat.this_server.name in names:
        return []
    return list(Heartbeat.objects.filter(server__in=names, at__gt=timezone.now() - heartbeat.PRESUMED_DEAD))


def _end_at(match: Match, deadline: timing.Deadline) -> Match:
    return finish(match, timing.of(match).outcome_at_deadline(deadline.limit), deadline.limit)
