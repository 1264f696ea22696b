"""Clears up tournaments that were left."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.models import RULINGS
from games.tournaments.models import EarlyEnd, Pairing, Stage, Tournament
from games.tournaments.services import progress, results, setup

ABANDONED_AFTER = timedelta(days=183)
_BATCH = 5


def close_abandoned() -> None:
    """One that never started is deleted. One that did is ended, with its unfinished games void."""
    long_ago = timezone.now() - ABANDONED_AFTER
    in_play = Pairing.objects.filter(red_points=None)
    has_recent_move = Exists(in_play.filter(tournament=OuterRef("pk"), match__updated_at__gt=long_ago))
    idle = Tournament.objects.filter(status__in=[Stage.OPEN, Stage.PLAYING], updated_at__lt=long_ago)
    for tournament in idle.exclude(has_recent_move)[:_BATCH]:
        if not tournament.has_started:
            setup.cancel(tournament.id)
            continue
        if tournament.has_next_round:
            progress.end_early(tournament.id, EarlyEnd.IDLE)
        # Ending one game may start its second leg.
        while match_id := in_play.filter(tournament=tournament).values_list("match_id", flat=True).first():
            results.impose(match_id, RULINGS["void"])
