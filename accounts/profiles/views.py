from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.preferences import challengers
from accounts.profiles import statistics
from accounts.ratings.ladder import Ladder

HISTORY_PAGE = 20


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = get_object_or_404(User.named(username))
    history = player.results.counted().select_related("opponent").order_by("-finished_at", "-id")
    ratings = [
        (rating, Ladder(rating.ruleset).rank(rating), statistics.chart_of(player, rating.ruleset))
        for rating in player.ratings.order_by("ruleset")
    ]
    context = {
        "player": player,
        "record": statistics.record_of(player),
        "ratings": ratings,
        "page": Paginator(history, HISTORY_PAGE).get_page(request.GET.get("page")),
    }
    if isinstance(request.user, User) and request.user != player:
        context["score"] = statistics.score_against(request.user, player)
        context["is_blocked"] = challengers.has_blocked(request.user, player.pk)
    return render(request, "accounts/profile.html", context)
