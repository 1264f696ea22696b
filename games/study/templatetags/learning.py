"""For the pages of the layers below `games.study`, whose views cannot import it."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.identity.visitors import Visitor, visitor_of
from accounts.models import User
from games.study.learn import overview

register = template.Library()


@register.inclusion_tag("study/parts/next_step.html")
def next_step(request: HttpRequest, ruleset: str, is_second: object) -> dict[str, Any]:
    """`is_second` asks for fewer words, since another link shares the line."""
    found = overview.of(visitor_of(request))
    return {
        "suggestion": found.suggestion(ruleset),
        "streak": found.streak,
        "first": found.next_lesson,
        "is_second": is_second,
    }


@register.inclusion_tag("study/parts/learning.html")
def learning_of(player: User, viewer: object) -> dict[str, Any]:
    return {"standing": overview.of(Visitor(user_id=player.pk)), "is_own": player == viewer}
