"""The pages that anyone with the link can see."""

from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.blocking import blocks
from accounts.identity.tokens import takes_token
from accounts.identity.visitors import reserves_guest, visitor_of
from accounts.notifications import outbox
from games.tournaments import crosstable as tables
from games.tournaments import live
from games.tournaments.live import Parts, View
from games.tournaments.models import Entry, Stage, Tournament, player_count
from games.tournaments.overview import Overview
from games.tournaments.views.decorators import tournament_view
from games.views.attention import is_opened_by_hand
from games.views.sharing import shared

_LISTED_ON_A_PAGE = 20
_MOST_OF_ONES_OWN = 60


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    own = Q(pk__in=Entry.objects.owned_by(visitor).values("tournament_id"))
    if visitor.user_id:
        own |= Q(organiser_id=visitor.user_id)
    # By name alone, since a tournament that vanished would show who owns a collection.
    blocked = blocks.made_by(visitor).filter(owner_of="", blocked__isnull=False).values("blocked")
    page = Paginator(
        _rows(Tournament.objects.listed().exclude(organiser__in=blocked)), _LISTED_ON_A_PAGE
    ).get_page(request.GET.get("page"))
    context = {"own": _rows(Tournament.objects.filter(own))[:_MOST_OF_ONES_OWN], "page": page}
    return render(request, "tournaments/list.html", context)


@takes_token
@require_safe
@tournament_view
@reserves_guest
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if is_opened_by_hand(request):
        outbox.discard_seen(visitor_of(request), [tournament.id])
    return render_page(request, tournament)


@require_safe
@tournament_view
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return render_page(request, tournament, view=View.PROJECTOR)


@require_safe
@tournament_view
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seen = Overview(tournament)
    page = Paginator(seen.rows, tables.rows_at_once(seen)).get_page(request.GET.get("page"))
    context = {
        "tournament": tournament,
        "overview": seen,
        "columns": range(1, tables.width(seen) + 1),
        "lines": tables.lines(page, seen, by_round=tournament.is_swiss),
        "page": page,
    }
    return render(request, "tournaments/crosstable.html", context)


def render_page(
    request: HttpRequest, tournament: Tournament, status: int = 200, error: str = "", view: View = View.PAGE
) -> HttpResponse:
    seen, manages = Overview(tournament), tournament.is_managed_by(request.user)
    state = Parts(seen).message(view, visitor_of(request), manages=manages)
    shown = seen.top_boards if view is View.PAGE else seen.projected_boards
    share = shared(request, tournament.get_absolute_url())
    context = {
        "tournament": tournament,
        "manages": manages,
        "parts": state.pop("parts"),
        "state": state,
        "boards": live.boards_message(tournament, live.load_matches(shown)),
        "share": share,
        "host": urlsplit(share["link"]).netloc,
        "error": error,
    }
    return render(request, f"tournaments/{view}.html", context, status=status)


def _rows(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """The unfinished first, each with its number of players."""
    rows = tournaments.select_related("organiser").annotate(players=player_count("pk"))
    return rows.alias(is_over=Q(status=Stage.FINISHED)).order_by("is_over", "-created_at")
