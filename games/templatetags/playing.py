"""Games on any page: the menu's badge, a profile's games in progress, and a game's terms in words."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone

from accounts.identity.visitors import Visitor, visitor_of
from accounts.models import Result, User
from games import wording
from games.engine import Side
from games.engine.board import START, coordinates
from games.models import Status
from games.my_games import agenda
from games.play import policy, visibility
from games.views import my_games

register = template.Library()
register.filter("clock", wording.clock)
register.filter("terms", wording.terms)
register.filter("player", wording.player)
register.filter("result", wording.result)
register.filter("summary", wording.summary)


@register.filter
def moves(ballot: str) -> str:
    """The panel's value for one ballot, as it is read."""
    return ballot.replace(",", " ")


@register.filter
def time_left(deadline: datetime) -> str:
    return wording.time_left(deadline - timezone.now())


@register.simple_tag(takes_context=True)
def badge_of_visitor(context: template.Context) -> dict[str, Any] | None:
    """An error page has no request."""
    if not (request := context.get("request")):
        return None
    return my_games.badge(context.get("waiting") or agenda.waiting_for(visitor_of(request)), request.path)


@register.simple_tag
def public_games_of(player: User) -> list[agenda.Entry]:
    playing = [entry for entry in agenda.unfinished(Visitor(player.pk)) if policy.is_public(entry.match)]
    listed = visibility.listed_among([entry.match.id for entry in playing])
    return [entry for entry in playing if entry.match.id in listed]


@register.simple_tag
def linked_games(results: Iterable[Result], player: User, viewer: object) -> Collection[str]:
    """The ids of those that the player's profile links to."""
    match_ids = [result.match_id for result in results]
    return match_ids if viewer == player else visibility.listed_among(match_ids)


@register.inclusion_tag("games/parts/small_board.html")
def small_board(entry: agenda.Entry) -> dict[str, Any]:
    """From the player's side. A ballot is not shown before its game starts."""
    match = entry.match
    position = START if match.status == Status.WAITING and match.opening_turns else match.state.position
    pieces = []
    for side in Side:
        for square in position.pieces(side):
            row, column = coordinates(square)
            x, y = (column, 7 - row) if entry.side is Side.RED else (7 - column, row)
            pieces.append((side, square in position.kings, 10 * x + 5, 10 * y + 5))
    return {"pieces": pieces}
