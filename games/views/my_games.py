"""A visitor's games and challenges, and the ways from one to the next."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.tokens import takes_token
from accounts.identity.visitors import Visitor, visitor_of
from accounts.notifications import outbox
from games.correspondence import holidays
from games.models import Kind, Seat, Seek, Status
from games.my_games import agenda, histories
from games.views.attention import is_opened_by_hand

FINISHED_A_PAGE = 20


@takes_token
@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    games, waiting = agenda.unfinished(visitor), agenda.waiting_for(visitor)
    if is_opened_by_hand(request):
        # The list does not show that an offer was declined.
        shown = [one for one in (*games, *waiting.challenges) if not one.match.declined_offer_of(one.side)]
        outbox.discard_seen(visitor, [entry.match.id for entry in shown])
    unanswered = [entry for entry in games if entry.match.status == Status.WAITING]
    context = {
        "waiting": waiting,
        "own_turn": [entry for entry in games if entry.is_own_turn],
        "their_turn": [entry for entry in games if not entry.is_own_turn and entry not in unanswered],
        "unanswered": unanswered,
        "is_empty": not (games or waiting.challenges),
        "has_slow_game": any(entry.match.kind == Kind.SLOW for entry in games),
        "seeks": Seek.objects.owned_by(visitor).searching().filter(in_background=True).order_by("kind"),
        "holiday": _holiday(visitor),
        **_finished(visitor, request.GET.get("page")),
    }
    return render(request, "games/my_games.html", context)


def _holiday(visitor: Visitor) -> dict[str, Any] | None:
    """None for a visitor who has no use for one."""
    if not ((current := holidays.current(visitor)) or holidays.games_of(visitor).exists()):
        return None
    return {"current": current, "days_left": holidays.days_left(visitor)}


def _finished(visitor: Visitor, number: str | None) -> dict[str, Any]:
    # One pass over a long history gives both the count and the order.
    seat_ids = list(histories.finished(visitor).values_list("id", flat=True))
    page = Paginator(seat_ids, FINISHED_A_PAGE).get_page(number)
    players = Prefetch("match__seats", Seat.objects.select_related("user"))
    seats = Seat.objects.select_related("match").prefetch_related(players).in_bulk(page)
    finished = [seats[seat_id] for seat_id in page if seat_id in seats]
    continuations = histories.last_continuations(seat.match_id for seat in finished)
    return {"page": page, "finished": [(seat, continuations.get(seat.match_id)) for seat in finished]}


@require_safe
@never_cache
def unseen_result(request: HttpRequest) -> HttpResponse:
    results = agenda.waiting_for(visitor_of(request)).results
    return redirect(results[0].match if results else "my-games")
