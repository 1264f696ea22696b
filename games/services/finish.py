"""The one way out of a game."""

from django.db import transaction
from django.utils import timezone

from games.engine import Outcome
from games.models import Invitation, Match, Status
from games.services import records
from games.services.store import commit


@transaction.atomic
def finish(match: Match, outcome: Outcome) -> None:
    was_waiting = match.status == Status.WAITING
    match.status = Status.OVER
    match.winner, match.reason = outcome.winner or "", outcome.reason
    match.draw_offer = match.takeback_offer = ""
    match.finished_at = timezone.now()
    if match.clock:
        match.set_clock(match.clock.stopped(match.finished_at))
    commit(match)  # Whoever would end it a second time fails here.
    records.record(match)
    if was_waiting:
        Invitation.objects.filter(match=match).update(is_open=False)
