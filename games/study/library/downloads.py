"""Games as PDN files."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from accounts.limits.throttle import account_client_of
from accounts.models import User
from games.models import Seat
from games.my_games import histories
from games.play import store, visibility
from games.play.transcripts import as_pdn, pdn_headers
from games.study.library.lookups import file_or_404, imported_or_404
from games.study.models import Collection, ImportedGame

_GAMES_A_PIECE = 50


@require_safe
@never_cache
def one_game(request: HttpRequest, match_id: str) -> HttpResponse:
    return HttpResponse(as_pdn(store.load(match_id)), headers=pdn_headers(f"checkers-{match_id}"))


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponseBase:
    seats = Seat.objects.owned_by(visitor_of(request))
    return _stream(request, _games(seats), seats.count, pdn_headers("my-checkers-games"))


@require_safe
@never_cache
def players_games(request: HttpRequest, username: str) -> HttpResponseBase:
    """Those that the profile links to."""
    player = get_object_or_404(User.named(username))
    seats = player.seats.filter(Exists(player.results.filter(match_id=OuterRef("match_id"))))
    shown = seats if request.user == player else visibility.listed(seats, "match_id")
    return _stream(request, _games(shown), shown.count, pdn_headers(f"checkers-{player.username}"))


def _stream(
    request: HttpRequest, pieces: Iterator[Any], count_games: Callable[[], int], headers: dict[str, str]
) -> HttpResponseBase:
    if wait := histories.count_download(account_client_of(request), count_games):
        return render(request, "games/too_many_downloads.html", {"wait": wait}, status=429)
    return StreamingHttpResponse(pieces, headers=headers)


def _games(seats: QuerySet[Seat]) -> Iterator[str]:
    players = Prefetch("seats", Seat.objects.select_related("user"))
    for batch in histories.matches(seats):
        yield "".join(f"{as_pdn(match)}\n" for match in batch.exclude(moves="").prefetch_related(players))


@require_safe
@never_cache
def collection(request: HttpRequest, collection_id: str) -> HttpResponseBase:
    stored = get_object_or_404(Collection, id=collection_id)
    if stored.is_being_read:
        return redirect(stored)
    pieces = ("".join(f"{game.as_pdn()}\n" for game in games) for games in games_of(stored))
    return _stream(request, pieces, lambda: stored.game_count, pdn_headers(_file_name(stored.name)))


def games_of(collection: Collection) -> Iterator[list[ImportedGame]]:
    """A batch at a time, each from a query of its own."""
    last = 0
    while games := list(collection.games.filter(number__gt=last).order_by("number")[:_GAMES_A_PIECE]):
        yield games
        last = games[-1].number


@require_safe
@never_cache
def imported_game(request: HttpRequest, collection_id: str, number: str) -> HttpResponse:
    game = imported_or_404(collection_id, number)
    return HttpResponse(game.as_pdn(), headers=pdn_headers(_file_name(game.title)))


@require_safe
@never_cache
def original(request: HttpRequest, collection_id: str, file_id: str) -> HttpResponseBase:
    """For its owner alone, since it still has any game that they have deleted."""
    file = file_or_404(request, collection_id, file_id)
    headers = pdn_headers(_file_name(str(file))) | {"Content-Type": "application/x-pdn"}
    return _stream(request, file.chunks(), lambda: file.count, headers)


def _file_name(title: str) -> str:
    """From a visitor's text."""
    return slugify(title.lower().removesuffix(".pdn"), allow_unicode=True)[:60] or "games"
