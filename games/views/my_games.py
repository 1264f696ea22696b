"""A visitor's games and challenges, and the ways from one to the next."""

from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import Visitor, visitor_of
from accounts.notifications import outbox
from games import wording
from games.models import Kind, Seat, Status
from games.my_games import agenda, histories
from games.views.attention import is_opened_by_hand

FINISHED_A_PAGE = 20
# For this long, the opponent in a live game is probably still at the board.
_STILL_THERE = timedelta(minutes=15)


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    games, waiting = agenda.unfinished(visitor), agenda.waiting_for(visitor)
    if is_opened_by_hand(request):
        # The list does not show that an offer was declined.
        shown = [one for one in (*games, *waiting.challenges) if not one.match.declined_offer_of(one.side)]
        outbox.discard_seen(visitor.user_id, [entry.match.id for entry in shown])
    unanswered = [entry for entry in games if entry.match.status == Status.WAITING]
    context = {
        "waiting": waiting,
        "own_turn": [entry for entry in games if entry.is_own_turn],
        "their_turn": [entry for entry in games if not entry.is_own_turn and entry not in unanswered],
        "unanswered": unanswered,
        "is_empty": not (games or waiting.challenges),
        "has_slow_game": any(entry.match.kind == Kind.SLOW for entry in games),
        **_finished(visitor, request.GET.get("page")),
    }
    return render(request, "games/my_games.html", context)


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


@require_safe
@never_cache
def poll(request: HttpRequest) -> HttpResponse:
    return JsonResponse(badge(agenda.waiting_for(visitor_of(request)), request.GET.get("on", "")))


def badge(waiting: agenda.Waiting, path: str) -> dict[str, Any]:
    """What the header shows on the page at `path`."""
    turns = [entry.match.id for entry in waiting.turns]
    count, notice = waiting.count_beside(path), _most_urgent(waiting, path)
    return {"count": count, "turns": turns, "notice": notice, "may_change": waiting.may_change}


def _most_urgent(waiting: agenda.Waiting, path: str) -> dict[str, str] | None:
    lately = timezone.now() - _STILL_THERE
    for entry in waiting.turns:
        match = entry.match
        if match.kind == Kind.LIVE and match.updated_at > lately and match.get_absolute_url() != path:
            return _notice_of(entry, _("Your move"), _("Your move against {opponent}"))
    if (count := len(waiting.challenges)) > 1:
        label = ngettext("{count} challenge", "{count} challenges", count).format(count=count)
        return _notice(label, label, f"{reverse('my-games')}#challenges")
    if waiting.challenges:
        return _notice_of(waiting.challenges[0], _("New challenge"), _("New challenge from {opponent}"))
    duties = (duty for duty in waiting.duties if duty.url != path)
    return next((_notice(str(duty.label), str(duty.headline), duty.url) for duty in duties), None)


def _notice_of(entry: agenda.Entry, short: str, full: str) -> dict[str, str]:
    opponent = wording.player(entry.match, entry.side.opponent)
    return _notice(short, full.format(opponent=opponent), entry.match.get_absolute_url())


def _notice(short: str, full: str, url: str) -> dict[str, str]:
    """A wide screen adds `more`, in a language whose full label begins with the short one."""
    return {"words": short, "more": full.removeprefix(short) if full.startswith(short) else "", "url": url}
