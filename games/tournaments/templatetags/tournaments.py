"""A tournament in words, and for the pages of the layers below, whose views cannot import it."""

from typing import Any

from django import template
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from accounts.identity.visitors import Visitor, visitor_of
from accounts.models import User
from games.engine import Side
from games.models import SLOW_SUFFIX, Match
from games.tournaments import wording
from games.tournaments.models import Entry, Pairing, Participation, Tournament
from games.tournaments.overview import Overview
from games.tournaments.services import entries

_ON_A_PROFILE = 50
# Each costs a socket on every page.
_FOLLOWED = 2

register = template.Library()
register.filter("points", wording.points)
register.filter("count_points", wording.count_points)
register.filter("score", wording.score)
register.filter("remark", wording.remark)
register.filter("participation", wording.participation)
register.filter("late_player", wording.late_player)
register.filter("rules", wording.terms)
register.filter("stage", wording.stage)
register.filter("tie_break", wording.tie_break)


@register.simple_tag
def points_in_round(overview: Overview, pairing: Pairing, side: str) -> str:
    return wording.points(overview.points_in_round(pairing, Side(side)))


@register.filter
def remark_in(pairing: Pairing, overview: Overview) -> str:
    return "not counted" if overview.is_annulled(pairing) else wording.remark(pairing)


@register.simple_tag
def pairing_of(match: Match) -> Pairing:
    return Pairing.objects.select_related("tournament").get(match=match)


@register.filter
def is_known_to(tournament: Tournament, request: HttpRequest) -> bool:
    """A link to one game must not give away an unlisted tournament."""
    return (
        tournament.is_listed
        # A spectator who comes from its pages has its link already.
        or tournament.get_absolute_url() in request.headers.get("Referer", "")
        or tournament.is_managed_by(request.user)
        or entry_in(tournament, request) is not None
    )


@register.simple_tag
def entry_in(tournament: Tournament, request: HttpRequest) -> Entry | None:
    return entries.of(tournament.id, visitor_of(request))


@register.simple_tag
def current_entries(request: HttpRequest) -> QuerySet[Entry]:
    return entries.current(visitor_of(request)).select_related("tournament").order_by("-joined_at")


@register.simple_tag
def live_tournament_ids(request: HttpRequest) -> list[str]:
    """Those whose next round would not wait for the visitor."""
    live = entries.current(visitor_of(request)).exclude(tournament__time_control__endswith=SLOW_SUFFIX)
    return list(live.order_by("-tournament__updated_at").values_list("tournament_id", flat=True)[:_FOLLOWED])


@register.inclusion_tag("tournaments/parts/on_profile.html")
def tournaments_of(player: User, viewer: object) -> dict[str, Any]:
    """An unlisted one is shown to the player alone."""
    played = Entry.objects.owned_by(Visitor(player.pk)).exclude(status=Participation.REMOVED, final_rank=None)
    if player != viewer:
        played = played.filter(tournament__is_listed=True)
    latest = list(played.select_related("tournament").order_by("-joined_at")[:_ON_A_PROFILE])
    ranked = Entry.objects.filter(
        ~Q(final_rank=None), tournament__in=[entry.tournament_id for entry in latest]
    )
    sizes = dict(ranked.values_list("tournament_id").annotate(Count("pk")))
    return {"entries": [(entry, sizes.get(entry.tournament_id)) for entry in latest]}
