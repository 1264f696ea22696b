"""The players whom a visitor follows, the search for a name, and the games in play."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from accounts.models import User
from games.engine import Side
from games.lobby import in_play, online
from games.views import find, home

MOST_FOUND = 20


@require_safe
@never_cache
def players(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "").strip().removeprefix("@")
    followed = online.followed_by(request.user) if isinstance(request.user, User) else []
    context = {
        "name": name,
        "found": User.starting_with(name).filter(is_active=True)[:MOST_FOUND] if name else [],
        "followed": followed,
        "followed_ids": {one.player.pk for one in followed},
        # The terms of a challenge by one tap.
        "ruleset": home.last_ruleset(request),
        "clock": find.last_clocks(request)[0],
        "color": secrets.choice(list(Side)),
    }
    return render(request, "games/players.html", context)


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "games/watch.html", {"games": in_play.shown_to(visitor_of(request))})
