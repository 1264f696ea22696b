"""Turning an account into a bot."""

from django.db import transaction
from django.db.models import F, Q

from accounts.identity.visitors import Visitor
from accounts.models import MAILED_NEWS, User
from accounts.ratings import fair_play, ladder
from games.engine.messages import gettext_noop as _
from games.errors import Refusal, RefusedError
from games.lobby import challenges, seeks
from games.models import Kind
from games.play import open_games
from games.tournaments.models import Tournament
from games.tournaments.services import entries


class Unfit(Refusal):
    RATED = "not_allowed", _("This account has played rated games, so it cannot become a bot.")
    PLAYING = "not_allowed", _("Finish your online and rated games first, and answer your challenges.")
    ENTERED = "not_allowed", _("Withdraw from your tournaments first.")


def why_not(user: User) -> RefusedError | None:
    """Whoever has agreed to play this account has agreed to play a person."""
    visitor = Visitor(user.pk)
    if user.ratings.exists() or user.results.exclude(unrated_because__in=fair_play.CASUAL).exists():
        return Unfit.RATED.error()
    games = open_games.unfinished_of(visitor).filter(Q(rated=True) | ~Q(kind=Kind.SCREEN))
    if games.exists() or challenges.received_by(visitor).exists():
        return Unfit.PLAYING.error()
    if entries.current(visitor).filter(tournament__takes_bots=False).exists():
        return Unfit.ENTERED.error()
    return None


@transaction.atomic
def become_bot(user: User) -> None:
    # These two locks keep a game from starting meanwhile.
    seeks.stop(Visitor(user.pk))
    ladder.lock_players([user.pk])
    if refusal := why_not(user):
        raise refusal
    # Its program answers the challenges, so its owner wants no mail about each.
    User.objects.filter(pk=user.pk).update(is_bot=True, **{kind.switch: False for kind in MAILED_NEWS})
    Tournament.objects.filter(entries__user=user).update(version=F("version") + 1)
