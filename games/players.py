"""Who sits at a match, as the state message tells it."""

from typing import Any

from django.conf import settings

from accounts.models import User
from games.engine import Side
from games.engine.messages import Sentence
from games.engine.messages import gettext_noop as _
from games.models import Match, Status


class Unnamed(Sentence):
    GUEST = _("Guest")
    ON_SCREEN = _("Player {number}")
    OPEN_SEAT = _("Open seat")
    DELETED = _("Anonymous")


def bot_field(user: User) -> dict[str, bool]:
    return {"bot": True} if user.is_bot else {}


def describe(match: Match, side: Side) -> dict[str, Any]:
    """`name` may be a `Message`, and `unrated_because` is a code."""
    seat = match.seat[side]
    if seat.ai_level:
        return {"kind": "ai", "name": settings.AI_NAME, "level": seat.ai_level, "rating": seat.rating}
    if match.is_board_for_two:
        # The two swap colours with each game of their series.
        started_first = (side is Side.RED) == (match.number_in_series % 2 == 1)
        return {"kind": "local", "name": Unnamed.ON_SCREEN(number=1 if started_first else 2)}
    person = {"next_level": seat.next_level} | ({"nickname": seat.nickname} if seat.nickname else {})
    if seat.guest:
        return {"kind": "guest", "name": seat.nickname or Unnamed.GUEST(), **person}
    if seat.user:
        rating = {"rating": seat.rating, "provisional": seat.provisional, "rating_change": seat.rating_change}
        account = {"kind": "account", "name": seat.user.username, **person, **rating}
        return account | bot_field(seat.user) | {"unrated_because": seat.unrated_because or None}
    if match.challenged and match.seat[side.opponent].owner.key:
        return {"kind": "nobody", "name": match.challenged.username, **bot_field(match.challenged)}
    is_open = match.status == Status.WAITING
    return {"kind": "nobody", "name": Unnamed.OPEN_SEAT() if is_open else Unnamed.DELETED()}
