"""What follows a round: a pause, or the end."""

from datetime import timedelta

from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import News
from accounts.notifications import outbox
from games.lobby import codes
from games.models import Kind
from games.news import changes
from games.tournaments import policy, ranking
from games.tournaments.models import EarlyEnd, Stage, Tournament
from games.tournaments.services import store
from games.upkeep import tidying


def settle(tournament: Tournament, *, tell_organiser: bool = False) -> None:
    """Call inside `store.changing`, after anything that may have completed a round."""
    if tournament.status != Stage.PLAYING or tournament.is_round_in_play():
        return
    if not tournament.has_next_round:
        tournament.status, tournament.next_round_at = Stage.FINISHED, None
        ranking.store(tournament)
        codes.release(tournament.get_absolute_url(), after=tidying.CODE_REMEMBERED)
    elif tournament.pause is None:
        tournament.next_round_at = None
        if tell_organiser and tournament.kind == Kind.SLOW:
            outbox.replace(Visitor(tournament.organiser_id), News.ROUND, tournament.id)
            changes.note([Visitor(tournament.organiser_id)])
    else:
        tournament.next_round_at = timezone.now() + timedelta(seconds=tournament.pause)


def hold(tournament_id: str) -> None:
    """Stops this pause's countdown. The organiser then starts the round."""
    with store.changing(tournament_id) as tournament:
        tournament.next_round_at = None


def end_early(tournament_id: str, reason: EarlyEnd = EarlyEnd.ORGANISER) -> None:
    """Makes this round the last. Its games are played out."""
    with store.changing(tournament_id) as tournament:
        policy.check_end(tournament)
        tournament.rounds, tournament.early_end = tournament.round, reason
        settle(tournament)
