"""Every game ends here."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.engine import Outcome
from games.models import Invitation, Limit, Match, Seat, Status
from games.play import timing
from games.play.refusals import Denied
from games.play.signals import match_finished
from games.play.store import commit
from games.upkeep import tidying


@transaction.atomic
def finish(
    match: Match, outcome: Outcome, missed_limit: Limit | None = None, *, at: datetime | None = None
) -> Match:
    """Raises `VersionConflictError` if the match has changed since it was read. `at` is now, unless given."""
    if match.status == Status.OVER:
        raise Denied.GAME_OVER.error()
    was_waiting = match.status == Status.WAITING
    match.status, match.finished_at = Status.OVER, at or timezone.now()
    match.winner, match.reason = outcome.winner or "", outcome.reason
    match.missed_limit = missed_limit or ""
    match.draw_offer = match.takeback_offer = match.declined_offer = match.conditionals = ""
    match.kept_until = match.finished_at + tidying.GUEST_GAME_KEPT
    timing.of(match).stop(match.finished_at)
    commit(match)  # Whoever would end it a second time fails here.
    Seat.objects.filter(match=match).update(unfinished=False)
    if was_waiting:
        Invitation.objects.filter(match=match).update(is_open=False)
    match_finished.send(Match, match=match)
    return match
