"""What a page needs to draw any ruleset's board and pieces, in this reader's colours."""

from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html, json_script
from django.utils.translation import get_language

from accounts.preferences import colours
from games import wording
from games.engine import Position, Ruleset, Side, State
from games.engine.draws import DrawRule
from games.engine.messages import SideName

register = template.Library()


@register.filter
def side_colour(side: str, ruleset: str) -> str:
    """For `data-colour`, by which the style sheets draw a piece."""
    colour = Ruleset(ruleset).colour
    return colours.shown(colour(Side(side)), facing=colour(Side(side).opponent))


@register.filter
def live_side_name(side: str, ruleset: str) -> str:
    """For a form in which the ruleset can be changed. Its script then changes the name."""
    return format_html('<span data-side-name="{}">{}</span>', side, SideName(Ruleset(ruleset), Side(side)))


@register.filter
def live_fen_letter(side: str, ruleset: str) -> str:
    return format_html('<span data-fen-letter="{}">{}</span>', side, Ruleset(ruleset).fen_letters[Side(side)])


@register.simple_tag(name="board_needs")
def describe_rulesets(*only: str) -> str:
    """For `static/js/board/ruleset.js`. A page that can change to any ruleset names none."""
    rulesets = tuple(dict.fromkeys(map(Ruleset, only or Ruleset)))
    return _descriptions(rulesets, get_language(), colours.prefers_white.get()())


@lru_cache(256)
def _descriptions(rulesets: tuple[Ruleset, ...], language: str, prefers_white: bool) -> str:
    """The sides' names depend on the last two."""
    return json_script({ruleset: describe(ruleset) for ruleset in rulesets}, "rulesets")


def describe(ruleset: Ruleset) -> dict[str, Any]:
    """The `Ruleset` of `static/js/rules/rules.js`."""
    start = State.start(ruleset)
    return {
        "code": ruleset,
        "name": wording.ruleset_name(ruleset),
        "size": ruleset.board.size,
        "squares": [
            (ruleset.spelling.label(square), *place_on_screen(ruleset, square))
            for square in ruleset.board.squares
        ],
        "sides": {
            side: {
                "name": str(SideName(ruleset, side)),
                "colour": side_colour(side, ruleset),
                "letter": ruleset.fen_letters[side],
                "crowns_on": sorted(ruleset.board.crowning_row[side]),
            }
            for side in Side
        },
        "letters": ruleset.notation.letters,
        "capture_sign": ruleset.notation.capture_sign,
        "kings_fly": ruleset.kings_fly,
        "kings_land_to_capture": ruleset.kings_land_to_capture,
        "men_capture_backward": ruleset.men_capture_backward,
        "men_capture_kings": ruleset.men_capture_kings,
        "crowns_in_passing": ruleset.crowns_in_passing,
        "capture_priority": ruleset.capture_priority,
        "long_diagonal": sorted(ruleset.board.long_diagonal),
        "start": {"fen": start.fen, "legal": [str(move) for move in start.legal_moves]},
        "draws": list(ruleset.draws),
        "draw_rules": {draws: _describe_draw_rule(rule) for draws, rule in ruleset.draws.items()},
        "has_ballots": bool(ruleset.ballots),
        "ballots": [" ".join(ballot) for ballot in ruleset.ballots],
    }


def _describe_draw_rule(rule: DrawRule) -> dict[str, Any]:
    endings = [
        vars(limit)
        | {"pieces": list(limit.pieces), "diagonal": limit.diagonal and limit.diagonal.name.lower()}
        for limit in rule.endings
    ]
    return vars(rule) | {"endings": endings}


def place_on_screen(ruleset: Ruleset, square: int, bottom: str = Side.RED) -> tuple[int, int]:
    """The row and column on screen, from the top left."""
    row, column = ruleset.board.coordinates(square)
    last = ruleset.board.size - 1
    return (last - row, column) if bottom == Side.RED else (row, last - column)


@register.inclusion_tag("games/parts/small_board.html")
def small_board(ruleset: str, position: Position | None = None, bottom: str = Side.RED) -> dict[str, Any]:
    ruleset = Ruleset(ruleset)
    size = ruleset.board.size
    pieces = [
        (side_colour(side, ruleset), square in position.kings, *place_on_screen(ruleset, square, bottom))
        for side in Side
        if position
        for square in position.pieces(side)
    ]
    # Each row's dark squares are the dashes of one line.
    shift = sum(place_on_screen(ruleset, 1))
    rows = "".join(f"M{(row + shift) % 2 - 0.5} {row}h{size}" for row in range(size))
    return {"size": size, "rows": rows, "pieces": pieces}
