"""For a tournament's own pages, and for those of the layers below, whose views cannot import it."""

from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.identity.visitors import Visitor, visitor_of
from accounts.models import User
from accounts.preferences import languages
from games.engine import Side
from games.models import Kind, Match
from games.templatetags.boards import side_colour
from games.templatetags.sides import side_name
from games.tournaments import policy, wording
from games.tournaments.crosstable import Cell
from games.tournaments.models import (
    Entry,
    Pairing,
    Participation,
    Tournament,
    is_new,
    player_count,
)
from games.tournaments.overview import Overview, Row
from games.tournaments.services import entries

_ON_A_PROFILE = 50
# Each costs a socket on every page.
_FOLLOWED = 2
_GAME = '<span class="disc" data-colour="{}"></span><span>{}</span>{}<span class="visually-hidden">{}</span>'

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
def crosstable_cells(overview: Overview, row: Row, columns: list[list[Cell]]) -> SafeString:
    """A page has 2,000 cells, and a template would take several times as long over each."""
    is_swiss, ruleset = overview.tournament.is_swiss, overview.tournament.ruleset
    # Looked up once for the row.
    colours = {side: (side_colour(side, ruleset), side_name(side, ruleset)) for side in Side}
    against, title = _("as {side} against {opponent}"), _("Round {round}, against {opponent}")
    versus, forfeit = _("v {number}"), pgettext("marks a forfeit", "F")

    def draw(cell: Cell) -> SafeString:
        score = pgettext("a game in play", "live") if cell.points is None else wording.points(cell.points)
        if cell.is_bye:
            return format_html('<span class="cell">{} <small>{}</small></span>', score, _("bye"))
        score += forfeit * cell.is_forfeit + "*" * cell.set_by_hand
        if cell.is_annulled:
            score = format_html(
                '<s>{}</s><span class="visually-hidden">, {},</span>', score, _("not counted")
            )
        number = overview.numbers.get(cell.opponent_id or 0) or _("AI")
        opponent = format_html("<small>{}</small>", versus.format(number=number)) if is_swiss else ""
        colour, side = colours[cell.side]
        facts = {"round": cell.round, "side": side, "opponent": cell.opponent_name}
        game = format_html(_GAME, colour, score, opponent, against.format_map(facts))
        if not cell.match_id:
            return format_html('<span class="cell" title="{}">{}</span>', title.format_map(facts), game)
        url = reverse("game", args=[cell.match_id])
        return format_html('<a href="{}" class="cell" title="{}">{}</a>', url, title.format_map(facts), game)

    cells = [f"<td>{''.join(map(draw, column))}</td>" for column in columns]
    if not is_swiss:
        cells[overview.numbers[row.entry.pk] - 1] = '<td class="self"></td>'
    return SafeString("".join(cells))


@register.inclusion_tag("tournaments/parts/listing_wait.html")
def listing_wait(tournament: Tournament | None, organiser: User | None = None) -> dict[str, Any]:
    """Tells a new account when its tournament, or the one that it is creating, will be listed."""
    return {"waits": tournament.awaits_players if tournament else organiser and is_new(organiser)}


@register.simple_tag
def tournament_game(match: Match, request: HttpRequest) -> dict[str, Any]:
    """A link to one game must not give away an unlisted tournament, so others get only the pairing."""
    pairing = Pairing.objects.select_related("tournament").get(match=match)
    tournament, entry = pairing.tournament, entries.of(pairing.tournament_id, visitor_of(request))
    # A spectator who comes from its pages has its link already.
    has_link = languages.neutral(tournament.get_absolute_url()) in request.headers.get("Referer", "")
    is_known = has_link or entry or tournament.is_managed_by(request.user)
    is_known = is_known or Tournament.objects.listed().filter(pk=tournament.pk).exists()
    return {"pairing": pairing, "tournament": tournament if is_known else None, "entry": entry}


@register.simple_tag
def live_tournament_ids(request: HttpRequest) -> list[str]:
    """Those whose next round would not wait for the visitor."""
    if not (visitor := visitor_of(request)).key:
        return []
    live = entries.current(visitor).filter(tournament__kind=Kind.LIVE)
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
        played = played.filter(Exists(Tournament.objects.listed().filter(pk=OuterRef("tournament_id"))))
    rows = played.select_related("tournament").annotate(players=player_count("tournament_id"))
    return {"heading": _("Tournaments"), "entries": rows.order_by("-joined_at")[:_ON_A_PROFILE]}
