"""The cells of a crosstable. A page has 2,000, and a template would take several times as long over each."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine import Side
from games.templatetags.boards import side_colour
from games.templatetags.sides import side_name
from games.tournaments import wording
from games.tournaments.crosstable import Cell
from games.tournaments.overview import Overview

register = template.Library()

_GAME = '<span class="disc" data-colour="{}"></span><span>{}</span>{}<span class="visually-hidden">{}</span>'


@register.simple_tag
def crosstable_cells(overview: Overview, columns: list[list[Cell]], own_number: int) -> SafeString:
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
        cells[own_number - 1] = '<td class="self"></td>'
    return SafeString("".join(cells))
