"""The cells of a crosstable. A page has 2,000, and a template would take several times as long over each."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine import Side
from games.tournaments import wording
from games.tournaments.crosstable import Cell
from games.tournaments.overview import Overview

register = template.Library()

_GAME = (
    '<span class="disc" data-side="{}"></span><span>{}</span>{}'
    '<span class="visually-hidden">as {} against {}</span>'
)


@register.simple_tag(takes_context=True)
def crosstable_cells(context: template.Context, columns: list[list[Cell]], own_number: int) -> SafeString:
    overview = context["overview"]
    colours = {Side.RED: "Red", Side.BLACK: context["black_name"]}
    own_column = None if overview.tournament.is_swiss else own_number
    return SafeString(
        "".join(
            '<td class="self"></td>'
            if number == own_column
            else f"<td>{''.join(_cell(cell, overview, colours[cell.side]) for cell in column)}</td>"
            for number, column in enumerate(columns, 1)
        )
    )


def _cell(cell: Cell, overview: Overview, colour: str) -> SafeString:
    score = "live" if cell.points is None else wording.points(cell.points)
    if cell.is_bye:
        return format_html('<span class="cell">{} <small>bye</small></span>', score)
    score += "F" * cell.is_forfeit + "*" * cell.set_by_hand
    opponent = ""
    if overview.tournament.is_swiss:
        opponent = format_html("<small>v {}</small>", overview.numbers.get(cell.opponent_id or 0, "AI"))
    if cell.is_annulled:
        score = format_html('<s>{}</s><span class="visually-hidden">, not counted,</span>', score)
    game = format_html(_GAME, cell.side, score, opponent, colour, cell.opponent_name)
    title = f"Round {cell.round}, against {cell.opponent_name}"
    if not cell.match_id:
        return format_html('<span class="cell" title="{}">{}</span>', title, game)
    url = reverse("game", args=[cell.match_id])
    return format_html('<a href="{}" class="cell" title="{}">{}</a>', url, title, game)
