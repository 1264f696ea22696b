"""What tournaments hear from the core and from accounts."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.dispatch import receiver

from accounts.identity.visitors import Visitor
from accounts.models import News, User
from accounts.signals import account_closing, exporting_data, guest_signed_in, username_changed
from games.engine.messages import Sentence, gettext_noop
from games.models import Kind, Match, Source
from games.news.duties import Duty, listing_duties
from games.play.signals import match_finished
from games.play.visibility import finding_unlisted
from games.tournaments.models import Entry, Pairing, Stage, Tournament
from games.tournaments.services import ownership, results


class RoundNotice(Sentence):
    LABEL = gettext_noop("Start round {round}")
    HEADLINE = gettext_noop("Start round {round} of “{name}”")
    DETAIL = gettext_noop("Round {round} is complete, and the players are waiting for you.")


@receiver(listing_duties)
def _rounds_to_start(user_id: int, **kwargs: Any) -> list[Duty]:
    """Only for a league. In a live tournament the organiser is at hand."""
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


@receiver(match_finished)
def _record_result(match: Match, **kwargs: Any) -> None:
    if match.source == Source.TOURNAMENT:
        results.record(match)


@receiver(finding_unlisted)
def _hide_games(match_id: OuterRef, **kwargs: Any) -> Exists:
    is_listed = Exists(Tournament.objects.listed().filter(pk=OuterRef("tournament_id")))
    return Exists(Pairing.objects.filter(~is_listed, match_id=match_id))


@receiver(guest_signed_in)
def _keep_places(guest: Visitor, account: Visitor, **kwargs: Any) -> bool:
    """Asks for another step, since a round may have begun after the core looked for the guest's games."""
    return ownership.adopt(guest, account)


@receiver(username_changed)
def _rename_entries(user: User, former: str, **kwargs: Any) -> None:
    ownership.follow_username(user, former)


@receiver(account_closing)
def _give_up_places(account: Visitor, **kwargs: Any) -> None:
    ownership.close_account(account)


@receiver(exporting_data)
def _export(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    played = Entry.objects.owned_by(account).order_by("joined_at")
    data["tournaments_played"] = list(
        played.values("tournament_id", "name", "status", "final_rank", title=F("tournament__name"))
    )
    organised = Tournament.objects.filter(organiser_id=account.user_id).order_by("created_at")
    data["tournaments_organised"] = list(organised.values("id", "name", "status", "created_at"))
