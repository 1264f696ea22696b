"""What a bot's socket must hear of, besides all that a person's pages do."""

from typing import Any

from django.dispatch import receiver

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.signals import tokens_revoked
from games.models import Match, Status
from games.news import changes
from games.play.signals import match_changed


@receiver(tokens_revoked)
def _close_sockets(user: User, **kwargs: Any) -> None:
    changes.note([Visitor(user.pk)])


@receiver(match_changed)
def _tell_of_games_against_the_ai(match: Match, **kwargs: Any) -> None:
    """One has ended, or its rematch has begun."""
    if match.has_bot and match.status == Status.OVER and not match.is_online:
        changes.note(seat.owner for seat in match.seat.values() if seat.is_bot)
