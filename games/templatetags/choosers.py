"""Choosing a ruleset, in a form or by links. The national games open from one more choice."""

from collections.abc import Collection
from typing import Any

from django import template
from django.template.defaulttags import querystring
from django.urls import reverse

from games.engine import Ruleset
from games.lobby.countries import OWN_RULESETS, game_of_language, national_games

register = template.Library()
register.simple_tag(game_of_language)


@register.inclusion_tag("games/parts/ruleset_chooser.html", takes_context=True)
def ruleset_chooser(
    context: template.Context, current: str, among: Collection[str] = tuple(Ruleset), with_rules: bool = False
) -> dict[str, Any]:
    """Radio buttons named `ruleset`, for a fieldset. `with_rules` links to the chosen one's rules."""
    own, national = _offered(context, current, among)
    shown = {"with_rules": with_rules, "picture": context.get("picture")}
    return {"own": own, "national": national, "current": current, **shown}


@register.inclusion_tag("games/parts/ruleset_links.html", takes_context=True)
def ruleset_links(
    context: template.Context,
    current: str,
    among: Collection[str] = tuple(Ruleset),
    view: str = "",
    **query: Any,
) -> dict[str, Any]:
    """Links to this page with another `?ruleset=`, or to the named view, whose argument is the ruleset.

    Other keywords change the query string, as in `{% querystring %}`.
    """
    query = {"page": None} | query

    def link(one: Ruleset) -> tuple[Ruleset, str]:
        return one, reverse(view, args=[one]) if view else querystring(context, ruleset=one, **query)

    own, national = _offered(context, current, among)
    return {"own": list(map(link, own)), "national": list(map(link, national)), "current": current}


@register.simple_tag
def rules_url() -> str:
    """Of the game on which the site opens in the reader's language."""
    ruleset = game_of_language()
    return reverse("rules") if ruleset in OWN_RULESETS else reverse("ruleset-rules", args=[ruleset])


def _offered(
    context: template.Context, current: str, among: Collection[str]
) -> tuple[list[Ruleset], list[Ruleset]]:
    """Those in plain view, and those behind one more choice. A single one takes that choice's place."""
    request = context.get("request")
    languages = request.headers.get("Accept-Language", "") if request else ""
    own, national = (
        [one for one in group if one in among or one == current]
        for group in (OWN_RULESETS, national_games(languages))
    )
    return (own + national, []) if len(national) == 1 else (own, national)
