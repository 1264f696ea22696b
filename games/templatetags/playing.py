"""Games on any page: the menu's badge, a profile's games in progress, and a game's terms in words."""

import math
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor, visitor_of
from accounts.models import Result, User
from games import wording
from games.engine import DEFAULT_RULESET, Draws, Ruleset
from games.engine.clock import read_time_control
from games.forms import HAVE_BALLOTS, LISTED_CLOCKS, LIVE_CLOCKS, ruleset_from
from games.lobby.countries import OWN_RULESETS
from games.my_games import agenda, badge
from games.play import policy, visibility

register = template.Library()
register.filter("clock", wording.clock)
register.filter("draw_rule_name", wording.draw_rule_name)
register.filter("ruleset_name", wording.ruleset_name)
register.filter("ruleset_title", wording.ruleset_title)
register.filter("ruleset_names", wording.ruleset_names)
register.filter("terms", wording.terms)
register.filter("name", wording.name)
register.filter("player", wording.player)
register.filter("result", wording.result)
register.filter("summary", wording.summary)


@register.simple_tag
def panel_choices() -> dict[str, Any]:
    return {
        "rulesets": list(Ruleset),
        "have_ballots": HAVE_BALLOTS,
        "own_rulesets": OWN_RULESETS,
        "idle_moves": (DEFAULT_RULESET.draws[Draws.TOURNAMENT].quiet_limit or 0) // 2,
        "clocks": LISTED_CLOCKS,
        "ai_clocks": ("", *LIVE_CLOCKS),
    }


@register.filter
def short_clock(time_control: str) -> str:
    return wording.clock(time_control, short=True)


@register.filter
def clocks(time_controls: Iterable[str]) -> str:
    """The shortest first."""
    in_order = sorted(
        time_controls, key=lambda one: read_time_control(one).new_clock().red if one else math.inf
    )
    return ", ".join(map(wording.clock, in_order))


@register.filter
def ruleset_summary(ruleset: str) -> str:
    return gettext(Ruleset(ruleset).summary)


@register.filter
def has_choice_of_draws(ruleset: str) -> bool:
    return len(Ruleset(ruleset).draws) > 1


@register.filter
def example_move(ruleset: str) -> str:
    return ruleset_from(ruleset).notation.examples[0]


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
    return badge.of(context.get("waiting") or agenda.waiting_for(visitor_of(request)), request.path)


@register.simple_tag
def public_games_of(player: User, request: HttpRequest) -> list[agenda.Entry]:
    viewer = visitor_of(request)
    if viewer.user_id != player.pk and (
        player.hides_presence or blocks.has_blocked(Visitor(player.pk), viewer)
    ):
        return []
    playing = [entry for entry in agenda.unfinished(Visitor(player.pk)) if policy.is_public(entry.match)]
    listed = visibility.listed_among([entry.match.id for entry in playing])
    return [entry for entry in playing if entry.match.id in listed]


@register.simple_tag
def linked_games(results: Iterable[Result], player: User, viewer: object) -> Collection[str]:
    """The ids of those that the player's profile links to."""
    match_ids = [result.match_id for result in results]
    return match_ids if viewer == player else visibility.listed_among(match_ids)
