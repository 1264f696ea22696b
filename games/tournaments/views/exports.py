"""A tournament's results as JSON, CSV and PDN."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import Any

from defusedcsv import csv
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.throttle import account_client_of
from games.engine import Side
from games.engine.notation import BOOK_NAME
from games.models import Seat
from games.services import histories
from games.study.library.downloads import pdn_headers
from games.study.library.transcripts import as_pdn
from games.tournaments import crosstable, overview, wording
from games.tournaments.models import Pairing, Tournament
from games.tournaments.views.common import tournament_view

_PDN_RESULTS = {(1, 0): "1-0", (0, 1): "0-1", (0.5, 0.5): "1/2-1/2"}
_VERDICTS = {1: "Won", 0.5: "Drew", 0: "Lost", None: "Playing"}


@require_safe
@tournament_view
def as_json(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seen = overview.read(tournament)
    data = {
        "name": tournament.name,
        "status": tournament.status,
        "round": tournament.round,
        "rounds": tournament.rounds,
        "standings": [
            {
                "rank": row.rank,
                "name": row.entry.name,
                "points": row.points,
                "tie_break": row.tie_break,
                "status": row.entry.status,
            }
            for row in seen.rows
        ],
        "pairings": list(filter(None, map(_describe, seen.all_pairings()))),
    }
    return JsonResponse(data)


def _describe(pairing: Pairing) -> dict[str, Any] | None:
    """A game that could not be played is a bye for whoever was there, so `black` and `game` go together."""
    if pairing.match_id:
        red, black, points = pairing.red_name, pairing.black_name, [pairing.red_points, pairing.black_points]
    else:
        side = Side.BLACK if pairing.black_points else Side.RED
        red, black, points = pairing.name_of(side), "", [pairing.points_of(side), None]
        if not (pairing.is_bye or points[0]):
            return None
    return {
        "round": pairing.round,
        "red": red,
        "black": black or None,
        "game": pairing.match_id,
        "red_points": points[0],
        "black_points": points[1],
        "forfeit": pairing.is_forfeit,
        "set_by_hand": pairing.set_by_hand,
    }


@require_safe
@tournament_view
def as_csv(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seen, text = overview.read(tournament), StringIO()
    cells, writer = crosstable.cells_by_player(seen), csv.writer(text)
    rounds = [f"Round {number}" for number in range(1, tournament.round + 1)]
    writer.writerow(["Rank", "Name", "Points", wording.tie_break(tournament), *rounds])
    for row in seen.rows:
        columns = crosstable.by_round(cells[row.entry.pk], tournament.round)
        games = [_as_text(" and ".join(map(_in_words, column))) for column in columns]
        writer.writerow([row.rank, _as_text(row.entry.name), row.points, row.tie_break, *games])
    headers = {"Content-Disposition": content_disposition_header(True, f"{_file_name(tournament)}.csv") or ""}
    # Without the byte order mark, Excel reads the file in the system's code page.
    return HttpResponse(text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8", headers=headers)


def _in_words(cell: crosstable.Cell) -> str:
    if cell.pairing.is_bye:
        return "Bye"
    remark = wording.remark(cell.pairing)
    return f"{_VERDICTS[cell.points]} against {cell.opponent_name}{f' ({remark})' if remark else ''}"


def _as_text(text: str) -> str:
    """defusedcsv stops a cell that begins as a formula. These are the other ways for a name to be misread."""
    if re.fullmatch(r"(?i)[\W\d_]*\d[\We\d_]*|true|false", text):
        text = f"'{text}"  # Or 007 would become 7, and 3-4 a date.
    # In much of Europe a spreadsheet splits lines at semicolons, which would start a new cell here.
    return re.sub(r';(?=[\s"]*[-+=@])', ";'", text)


@require_safe
@tournament_view
def as_pdn_file(request: HttpRequest, tournament: Tournament) -> HttpResponseBase:
    seats = Seat.objects.filter(match__in=tournament.pairings.values("match"), side=Side.RED)
    if wait := histories.count_download(account_client_of(request), seats.count):
        return render(request, "games/too_many_downloads.html", {"wait": wait}, status=429)
    return StreamingHttpResponse(_games(tournament), headers=pdn_headers(_file_name(tournament)))


def _games(tournament: Tournament) -> Iterator[str]:
    """A round at a time."""
    played = tournament.pairings.exclude(match=None).select_related("match", "red", "black")
    for number in range(1, tournament.round + 1):
        batch = played.filter(round=number).prefetch_related("match__seats__user")
        yield "".join(f"{_game(tournament, pairing)}\n" for pairing in batch)


def _game(tournament: Tournament, pairing: Pairing) -> str:
    assert pairing.match
    points: Any = (pairing.red_points, pairing.black_points)
    tags = {
        "Event": tournament.name,
        "Round": str(pairing.round),
        **{tag: pairing.name_of(side) for side, tag in BOOK_NAME.items()},
        "Result": _PDN_RESULTS.get(points, "*"),
    }
    if remark := wording.remark(pairing):
        tags["Termination"] = remark
    return as_pdn(pairing.match, **tags)


def _file_name(tournament: Tournament) -> str:
    return slugify(tournament.name) or "tournament"
