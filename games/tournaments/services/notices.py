"""Tells a league's organiser that the next round waits for them. In a live tournament they are at hand."""

from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from django.dispatch import receiver

from accounts.models import News
from accounts.notifications import outbox
from games.models import SLOW_SUFFIX
from games.my_games.agenda import Duty
from games.play.signals import listing_duties
from games.tournaments.models import Pairing, Stage, Tournament


def on_round_stopped(tournament: Tournament) -> None:
    """Call inside `store.changing`, after a change that may leave a round complete with no countdown."""
    has_stopped = tournament.is_slow and tournament.has_next_round and not tournament.next_round_at
    if has_stopped and not tournament.is_round_in_play():
        outbox.replace(tournament.organiser_id, News.ROUND, tournament.id)


@receiver(listing_duties)
def _rounds_to_start(user_id: int, **kwargs: Any) -> list[Duty]:
    return [
        Duty(
            subject_id=league.id,
            words=f"Start round {league.round + 1}",
            more=f" of “{league.name}”",
            detail=f"Round {league.round} is complete, and the players are waiting for you.",
            url=league.get_absolute_url(),
        )
        for league in _waiting_leagues().filter(organiser_id=user_id).order_by("updated_at")
    ]


def _waiting_leagues() -> QuerySet[Tournament]:
    in_play = Pairing.objects.filter(tournament=OuterRef("pk"), round=OuterRef("round"), red_points=None)
    return Tournament.objects.filter(
        ~Exists(in_play),
        status=Stage.PLAYING,
        time_control__endswith=SLOW_SUFFIX,
        round__lt=F("rounds"),
        next_round_at=None,
    )
