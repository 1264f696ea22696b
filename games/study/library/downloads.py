"""Games as PDN files."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.throttle import account_client_of
from accounts.views import player_or_404
from accounts.visitors import visitor_of
from games.models import Seat
from games.services import histories
from games.study.library.transcripts import as_pdn
from games.views.game import match_or_404


@require_safe
@never_cache
def one_game(request: HttpRequest, match_id: str) -> HttpResponse:
    return HttpResponse(as_pdn(match_or_404(match_id)), headers=pdn_headers(f"checkers-{match_id}"))


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponseBase:
    return _history(request, "my-checkers-games", Seat.objects.owned_by(visitor_of(request)))


@require_safe
def players_games(request: HttpRequest, username: str) -> HttpResponseBase:
    """Those that the profile lists."""
    player = player_or_404(username)
    seats = player.seats.filter(Exists(player.results.filter(match_id=OuterRef("match_id"))))
    return _history(request, f"checkers-{player.username}", seats)


def _history(request: HttpRequest, name: str, seats: QuerySet[Seat]) -> HttpResponseBase:
    if wait := histories.count_download(account_client_of(request), seats):
        return render(request, "games/too_many_downloads.html", {"wait": wait}, status=429)
    return StreamingHttpResponse(_games(seats), headers=pdn_headers(name))


def _games(seats: QuerySet[Seat]) -> Iterator[str]:
    players = Prefetch("seats", Seat.objects.select_related("user"))
    for batch in histories.matches(seats):
        yield "".join(f"{as_pdn(match)}\n" for match in batch.exclude(moves="").prefetch_related(players))


def pdn_headers(name: str) -> dict[str, str]:
    return {
        "Content-Type": "application/x-pdn; charset=utf-8",
        "Content-Disposition": content_disposition_header(True, f"{name}.pdn") or "",
    }
