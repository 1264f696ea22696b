from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.blocking import blocks
from accounts.following import follows
from accounts.identity.visitors import Visitor, visitor_of
from accounts.models import User
from accounts.profiles import statistics
from accounts.ratings import ladder

HISTORY_PAGE = 20


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = get_object_or_404(User.named(username))
    history = player.results.counted().select_related("opponent").order_by("-finished_at", "-id")
    ratings = list(player.ratings.order_by("ruleset"))
    ranks, charts = ladder.ranks(ratings), statistics.charts_of(player, ratings) if ratings else {}
    context = {
        "player": player,
        "record": statistics.record_of(player),
        "ratings": [(rating, ranks.get(rating.ruleset), charts.get(rating.ruleset)) for rating in ratings],
        "is_blocked": blocks.known_to(visitor_of(request), Visitor(player.pk)),
        "is_followed": follows.is_following(visitor_of(request), player),
        "page": Paginator(history, HISTORY_PAGE).get_page(request.GET.get("page")),
    }
    if isinstance(request.user, User) and request.user != player:
        context["score"] = statistics.score_against(request.user, player)
    return render(request, "accounts/profile.html", context)
