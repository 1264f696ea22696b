"""Ending an online game against a player who has left it, or who does not move."""

from django.db import transaction

from accounts.identity.visitors import Visitor
from games.engine import Outcome, Reason
from games.models import Match, Seat
from games.play import policy, timing
from games.play.deadlines import unless_flag_fell
from games.play.finish import finish
from games.play.policy import Action
from games.play.store import VersionConflictError, lock, retry_on_conflict
from games.upkeep import heartbeat


@retry_on_conflict
@unless_flag_fell
def claim(match: Match, visitor: Visitor, *, win: bool) -> Match:
    # If this credits an outage, the match or the seat changes, and the claim is judged again.
    heartbeat.beat_if_late()
    side = policy.require(match, visitor, Action.CLAIM)
    missed, opponent = timing.of(match).claim(), match.seat[side.opponent]
    assert missed
    with transaction.atomic():
        lock(match.id)
        # With the seat locked, a return either came before this, or waits and finds the game over.
        unchanged = Seat.objects.filter(pk=opponent.pk, presence_changes=opponent.presence_changes)
        if not unchanged.select_for_update().exists():
            raise VersionConflictError
        return finish(match, Outcome(side if win else None, Reason.ABANDONED), missed.limit)
