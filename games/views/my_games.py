"""A visitor's unfinished games and challenges, and the ways from one to the next."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.notifications import outbox
from accounts.visitors import visitor_of
from games import wording
from games.models import Status
from games.services import agenda


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    games, waiting = agenda.unfinished(visitor), agenda.waiting_for(visitor)
    outbox.discard_seen(visitor.user_id, [entry.match.id for entry in (*games, *waiting.challenges)])
    unanswered = [entry for entry in games if entry.match.status == Status.WAITING]
    context = {
        "waiting": waiting,
        "own_turn": [entry for entry in games if entry.is_own_turn],
        "their_turn": [entry for entry in games if not entry.is_own_turn and entry not in unanswered],
        "unanswered": unanswered,
        "is_empty": not (games or waiting.challenges),
        "has_slow_game": any(entry.match.is_slow for entry in games),
    }
    return render(request, "games/my_games.html", context)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    turns = agenda.waiting_for(visitor_of(request)).turns
    return redirect(turns[0].match if turns else "my-games")


@require_safe
@never_cache
def unseen_result(request: HttpRequest) -> HttpResponse:
    results = agenda.waiting_for(visitor_of(request)).results
    return redirect(results[0].match if results else "my-games")


@require_safe
@never_cache
def poll(request: HttpRequest) -> HttpResponse:
    return JsonResponse(badge(agenda.waiting_for(visitor_of(request))))


def badge(waiting: agenda.Waiting) -> dict[str, Any]:
    """What the header of every page shows."""
    challenge = None
    match waiting.challenges:
        case [only]:
            challenger = wording.player(only.match, only.opponent)
            challenge = {
                "words": "New challenge",
                "more": f" from {challenger}",
                "url": only.match.get_absolute_url(),
            }
        case [_, *others]:
            url = f"{reverse('my-games')}#challenges"
            challenge = {"words": f"{1 + len(others)} challenges", "more": "", "url": url}
    turns = [entry.match.id for entry in waiting.turns]
    return {"count": waiting.count, "turns": turns, "challenge": challenge, "may_change": waiting.may_change}
