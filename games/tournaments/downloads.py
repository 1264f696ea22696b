"""A tournament's results as JSON, CSV and PDN, a piece at a time. Each piece makes its own queries."""

import json
import re
from collections.abc import Iterator
from functools import reduce
from io import StringIO
from typing import Any

from defusedcsv import csv
from django.db.models import Prefetch
from django.utils.formats import get_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import labelled
from games.engine import Ruleset, Side
from games.engine.pdn.results import BOTH_LOST, RESULT_FOR, UNFINISHED
from games.models import Seat
from games.play.transcripts import as_pdn
from games.tournaments import crosstable, wording
from games.tournaments.models import Pairing, Tournament
from games.tournaments.overview import Overview

_PDN_RESULTS: dict[tuple[float | None, float | None], str] = {
    (1, 0): RESULT_FOR[Side.RED],
    (0, 1): RESULT_FOR[Side.BLACK],
    (0.5, 0.5): RESULT_FOR[None],
    (0, 0): BOTH_LOST,
}
_NUMBER_OR_DATE = re.compile(r"(?i)[\W\d_]*\d[\We\d_]*|true|false")
_FORMULA_AFTER_SEPARATOR = re.compile(r'[;,](?=[\s"]*[-+=@])')
_ROUNDS_A_PIECE = 10
_JSON_COLUMNS = (
    *("round", "red_id", "black_id", "ai_level", "match_id"),
    *("red_points", "black_points", "is_forfeit", "set_by_hand"),
)


def json_pieces(overview: Overview) -> Iterator[str]:
    tournament = overview.tournament
    head = {
        "name": tournament.name,
        "status": tournament.status,
        "round": tournament.round,
        "rounds": tournament.rounds,
        "standings": [
            {
                "rank": row.rank,
                "name": labelled(row.entry.name, is_bot=row.entry.is_bot),
                "points": row.points,
                "tie_break": row.tie_break,
                "status": row.entry.status,
                "annulled": row.is_annulled,
            }
            for row in overview.rows
        ],
    }
    yield json.dumps(head).removesuffix("}") + ', "pairings": ['
    separator = ""
    for first in range(1, tournament.round + 1, _ROUNDS_A_PIECE):
        last = min(first + _ROUNDS_A_PIECE - 1, tournament.round)
        games = tournament.pairings.filter(round__range=(first, last)).values_list(*_JSON_COLUMNS, named=True)
        if described := [one for game in games for one in _describe(game, overview)]:
            yield separator + json.dumps(described)[1:-1]
            separator = ", "
    yield "]}"


def _describe(game: Any, overview: Overview) -> list[dict[str, Any]]:
    """A game that could not be played is a bye for whoever scored, so `black` and `game` go together."""
    red, black = (overview.name_of(entry_id, game.ai_level) for entry_id in (game.red_id, game.black_id))
    if game.match_id:
        lines = [(red, black, game.red_points, game.black_points)]
    else:
        sides = [(red, game.red_points), (black, game.black_points)]
        lines = [(name, "", points, None) for name, points in sides if name and (points or not black)]
    return [
        {
            "round": game.round,
            "red": first,
            "black": second or None,
            "game": game.match_id,
            "red_points": first_points,
            "black_points": second_points,
            "forfeit": game.is_forfeit,
            "set_by_hand": game.set_by_hand,
        }
        for first, second, first_points, second_points in lines
    ]


def csv_pieces(overview: Overview) -> Iterator[str]:
    tournament, size = overview.tournament, crosstable.rows_at_once(overview)
    rounds = [_("Round {round}").format(round=number) for number in range(1, tournament.round + 1)]
    name = pgettext("of a person", "Name")
    headings = [_("Rank"), name, _("Points"), wording.tie_break(tournament), *rounds, _("Status")]
    verdicts = {
        (1, 0): _("Won against {opponent}"),
        (0.5, 0.5): _("Drew against {opponent}"),
        (0, 1): _("Lost against {opponent}"),
        (0, 0): _("No result against {opponent}"),
        (None, None): _("Playing against {opponent}"),
    }
    both = pgettext("two games of a round", "{} and {}")

    def in_words(cell: crosstable.Cell) -> str:
        if cell.is_bye:
            return _("Bye")
        verdict = verdicts[cell.points, cell.opponent_points].format(opponent=cell.opponent_name)
        annulled = _("not counted") if cell.is_annulled else ""
        remarks = ", ".join(filter(None, (wording.remark(cell), annulled)))
        return f"{verdict} ({remarks})" if remarks else verdict

    # Without the byte order mark, Excel reads the file in the system's code page.
    yield "\ufeff" + _csv_lines([headings])
    for start in range(0, len(overview.rows), size):
        rows, lines = overview.rows[start : start + size], []
        for row, columns in crosstable.lines(rows, overview, by_round=True):
            games = [_as_text(reduce(both.format, map(in_words, one))) if one else "" for one in columns]
            status = capfirst(wording.participation(row))
            lines.append([row.rank, _as_text(str(row.entry)), row.points, row.tie_break, *games, status])
        yield _csv_lines(lines)


def _csv_lines(lines: list[list[Any]]) -> str:
    text = StringIO()
    # Where the comma is the decimal sign, a spreadsheet splits lines at semicolons.
    csv.writer(text, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",").writerows(lines)
    return text.getvalue()


def _as_text(text: str) -> str:
    """defusedcsv stops a cell that begins as a formula. These are the other ways for a name to be misread."""
    if _NUMBER_OR_DATE.fullmatch(text):
        text = f"'{text}"  # Or 007 would become 7, and 3-4 a date.
    # Another country's spreadsheet splits lines at the other separator, which would start a new cell here.
    return _FORMULA_AFTER_SEPARATOR.sub(r"\g<0>'", text)


def pdn_pieces(tournament: Tournament) -> Iterator[str]:
    """A round at a time."""
    players = Prefetch("match__seats", Seat.objects.select_related("user"))
    played = tournament.pairings.exclude(match=None).select_related("match", "red__user", "black__user")
    for number in range(1, tournament.round + 1):
        batch = played.filter(round=number).prefetch_related(players)
        yield "".join(f"{_game(tournament, pairing)}\n" for pairing in batch)


def _game(tournament: Tournament, pairing: Pairing) -> str:
    assert pairing.match
    ruleset = Ruleset(tournament.ruleset)
    tags = {
        "Event": tournament.name,
        "Round": str(pairing.round),
        **{ruleset.pdn_colour(side): pairing.name_of(side) for side in Side},
        "Result": _PDN_RESULTS.get((pairing.red_points, pairing.black_points), UNFINISHED),
    }
    if remark := wording.remark(pairing):
        tags["Termination"] = remark
    return as_pdn(pairing.match, **tags)
