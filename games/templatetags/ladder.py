"""The AI's levels as opponents with faces, and a visitor's stars."""

from collections.abc import Sequence

from django import template
from django.http import HttpRequest
from django.utils.html import json_script

from accounts.identity.visitors import Visitor, visitor_of
from accounts.models import User
from games.ladder import opponents, stars
from games.ladder.opponents import Opponent
from games.models import Match

register = template.Library()
register.filter("opponent", Opponent)


@register.filter
def ai_opponent(match: Match) -> Opponent | None:
    return next((Opponent(seat.ai_level) for seat in match.seat.values() if seat.ai_level), None)


@register.filter
def star_count(ladder: Sequence[Opponent]) -> int:
    return sum(len(one.earned) for one in ladder)


@register.simple_tag
def ladder_of(player: User) -> list[Opponent]:
    return opponents.ladder(list(stars.of(Visitor(player.pk))))


@register.simple_tag
def own_ladder(request: HttpRequest) -> list[Opponent]:
    return opponents.ladder(list(stars.of(visitor_of(request))))


@register.simple_tag
def describe_ladder(ladder: Sequence[Opponent]) -> str:
    """For `static/js/ladder/`."""
    described = {
        one.level: {"face": one.face, "character": one.character, "title": one.title, "stars": one.earned}
        for one in ladder
    }
    return json_script(described, "opponents")
