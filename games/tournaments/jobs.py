"""The tournaments' periodic jobs."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.models import RULINGS
from games.tournaments import consumer
from games.tournaments.models import EarlyEnd, Pairing, Stage, Tournament
from games.tournaments.services import progress, results, rounds, setup
from games.workers import database
from games.workers.scheduler import every, for_each

ABANDONED_AFTER = timedelta(days=183)
_BATCH = 5

every(seconds=0.4)(consumer.send_news)


@every(seconds=1)
async def start_due_rounds() -> None:
    due = await database.run(rounds.due)
    await for_each(due, lambda tournament_id: database.run_aside(rounds.start_after_pause, tournament_id))


@every(seconds=60)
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
