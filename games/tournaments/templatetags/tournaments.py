"""A tournament in words, and for the pages of the layers below, whose views cannot import it."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.identity.visitors import Visitor, visitor_of
from accounts.models import User
from games.engine import Side
from games.models import Kind, Match
from games.tournaments import policy, wording
from games.tournaments.models import Entry, Pairing, Participation, Tournament, player_count
from games.tournaments.overview import Overview
from games.tournaments.services import entries

_ON_A_PROFILE = 50
# Each costs a socket on every page.
_FOLLOWED = 2

register = template.Library()
register.filter(wording.points)
register.filter(wording.count_points)
register.filter(wording.score)
register.filter(wording.remark)
register.filter(wording.participation)
register.filter("tournament_terms", wording.terms)
register.filter(wording.stage)
register.filter(wording.tie_break)


@register.filter
def allows(subject: Tournament | Entry, action: str) -> bool:
    """`tournament|allows:"end"` asks `policy.check_end`."""
    return not policy.refusal(getattr(policy, f"check_{action}"), subject)


@register.simple_tag
def points_in_round(overview: Overview, pairing: Pairing, side: str) -> str:
    return wording.points(overview.points_in_round(pairing, Side(side)))


@register.filter
def remark_in(pairing: Pairing, overview: Overview) -> str:
    return _("not counted") if overview.is_annulled(pairing) else wording.remark(pairing)


@register.filter
def late_player(pairing: Pairing) -> str:
    """Whose first move the game waits for, if anyone's."""
    match = pairing.match
    waits = match and not (pairing.is_decided or match.both_have_moved)
    return pairing.name_of(match.state.turn) if match and waits else ""


@register.simple_tag
def tournament_game(match: Match, request: HttpRequest) -> dict[str, Any]:
    """A link to one game must not give away an unlisted tournament, so others get only the pairing."""
    pairing = Pairing.objects.select_related("tournament").get(match=match)
    tournament, entry = pairing.tournament, entries.of(pairing.tournament_id, visitor_of(request))
    # A spectator who comes from its pages has its link already.
    has_link = tournament.get_absolute_url() in request.headers.get("Referer", "")
    is_known = tournament.is_listed or has_link or entry or tournament.is_managed_by(request.user)
    return {"pairing": pairing, "tournament": tournament if is_known else None, "entry": entry}


@register.simple_tag
def live_tournament_ids(request: HttpRequest) -> list[str]:
    """Those whose next round would not wait for the visitor."""
    live = entries.current(visitor_of(request)).filter(tournament__kind=Kind.LIVE)
    return list(live.order_by("-tournament__updated_at").values_list("tournament_id", flat=True)[:_FOLLOWED])


@register.inclusion_tag("tournaments/parts/entries.html")
def current_tournaments(request: HttpRequest) -> dict[str, Any]:
    current = entries.current(visitor_of(request)).select_related("tournament").order_by("-joined_at")
    return {"heading": _("Your tournaments"), "entries": current}


@register.inclusion_tag("tournaments/parts/entries.html")
def tournaments_of(player: User, viewer: object) -> dict[str, Any]:
    """An unlisted one is shown to the player alone."""
    played = Entry.objects.owned_by(Visitor(player.pk)).exclude(status=Participation.REMOVED, final_rank=None)
    if player != viewer:
        played = played.filter(tournament__is_listed=True)
    rows = played.select_related("tournament").annotate(players=player_count("tournament_id"))
    return {"heading": _("Tournaments"), "entries": rows.order_by("-joined_at")[:_ON_A_PROFILE]}
