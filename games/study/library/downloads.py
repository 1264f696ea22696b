"""Games as PDN files."""

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.throttle import Throttle, client_of
from accounts.views import player_or_404
from accounts.visitors import visitor_of
from games.models import Match, Seat
from games.study.library.transcripts import as_pdn
from games.views.game import match_or_404

_HISTORIES = Throttle("history", per_browser="10/minute", per_address="60/minute")


@require_safe
@never_cache
def one_game(request: HttpRequest, match_id: str) -> HttpResponse:
    return _file(f"checkers-{match_id}", as_pdn(match_or_404(match_id)))


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.owned_by(visitor_of(request))
    return _history(request, "my-checkers-games", Match.objects.filter(id__in=seats.values("match_id")))


@require_safe
def players_games(request: HttpRequest, username: str) -> HttpResponse:
    """Those that the profile lists."""
    player = player_or_404(username)
    matches = Match.objects.filter(id__in=player.results.values("match_id"))
    return _history(request, f"checkers-{player.username}", matches)


def _history(request: HttpRequest, name: str, matches: QuerySet[Match]) -> HttpResponse:
    if not _HISTORIES.try_count(client_of(request)):
        return render(request, "429.html", status=429)
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    played = matches.exclude(moves="").order_by("created_at").prefetch_related(seats)
    return _file(name, "\n".join(map(as_pdn, played.iterator(chunk_size=500))))


def _file(name: str, text: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.pdn") or ""}
    return HttpResponse(text, content_type="application/x-pdn; charset=utf-8", headers=headers)
