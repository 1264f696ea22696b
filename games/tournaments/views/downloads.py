"""A tournament's downloads, and their limits."""

from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.limits.throttle import Throttle, account_client_of
from games.my_games import histories
from games.play.transcripts import pdn_headers
from games.tournaments import downloads
from games.tournaments.models import Tournament
from games.tournaments.overview import Overview
from games.tournaments.views.decorators import too_often, tournament_view

# Results count in whole units. Fewer games than one unit cost no more than a page, and are sent as one.
GAMES_A_UNIT = 1000
RESULTS = Throttle("tournament-results", per_browser="300/10 minutes", per_address="1000/10 minutes")


@require_safe
@tournament_view
def results(request: HttpRequest, tournament: Tournament, extension: str) -> HttpResponseBase:
    units = tournament.pairings.count() // GAMES_A_UNIT
    if units and not RESULTS.try_count(account_client_of(request), units):
        return too_often(request, RESULTS, units)
    if extension == "json":
        pieces = _in_language(settings.LANGUAGE_CODE, downloads.json_pieces(Overview(tournament)))
        headers = {"Content-Type": "application/json"}
    else:
        pieces = _in_language(translation.get_language(), downloads.csv_pieces(Overview(tournament)))
        disposition = content_disposition_header(True, f"{_file_name(tournament)}.csv") or ""
        headers = {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": disposition}
    return (StreamingHttpResponse if units else HttpResponse)(pieces, headers=headers)


@require_safe
@tournament_view
def as_pdn(request: HttpRequest, tournament: Tournament) -> HttpResponseBase:
    if wait := histories.count_download(account_client_of(request), tournament.pairings.count):
        return render(request, "games/too_many_downloads.html", {"wait": wait}, status=429)
    pieces = _in_language(settings.LANGUAGE_CODE, downloads.pdn_pieces(tournament))
    return StreamingHttpResponse(pieces, headers=pdn_headers(_file_name(tournament)))


def _in_language(language: str, pieces: Iterator[str]) -> Iterator[str]:
    """Each piece is made after the view has returned, when another language may be active."""
    while True:
        with translation.override(language):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


def _file_name(tournament: Tournament) -> str:
    return slugify(tournament.name) or "tournament"
