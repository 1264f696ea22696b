"""Tells a league's organiser that the next round waits for them. In a live tournament they are at hand."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.dispatch import receiver

from accounts.models import News
from accounts.notifications import outbox
from games.engine.messages import Sentence, gettext_noop
from games.models import Kind
from games.news.duties import Duty, listing_duties
from games.tournaments.models import Pairing, Stage, Tournament


class RoundNotice(Sentence):
    LABEL = gettext_noop("Start round {round}")
    HEADLINE = gettext_noop("Start round {round} of “{name}”")
    DETAIL = gettext_noop("Round {round} is complete, and the players are waiting for you.")


def on_round_stopped(tournament: Tournament) -> None:
    """Call inside `store.changing`, after a change that may leave a round complete with no countdown."""
    if tournament.kind == Kind.SLOW and not tournament.next_round_at and tournament.awaits_round():
        outbox.replace(tournament.organiser_id, News.ROUND, tournament.id)


@receiver(listing_duties)
def _rounds_to_start(user_id: int, **kwargs: Any) -> list[Duty]:
    in_play = Pairing.objects.filter(tournament=OuterRef("pk"), round=OuterRef("round"), red_points=None)
    leagues = Tournament.objects.filter(organiser_id=user_id, status=Stage.PLAYING, kind=Kind.SLOW)
    waiting = leagues.filter(~Exists(in_play), round__lt=F("rounds"), next_round_at=None)
    return [
        Duty(
            kind=News.ROUND,
            subject_id=league.id,
            label=RoundNotice.LABEL(round=league.round + 1),
            headline=RoundNotice.HEADLINE(round=league.round + 1, name=league.name),
            details=[RoundNotice.DETAIL(round=league.round)],
            url=league.get_absolute_url(),
        )
        for league in waiting.order_by("updated_at")
    ]
