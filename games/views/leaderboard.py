from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
from accounts.models import Rating
from accounts.ratings.ladder import ALL_TIME, Ladder, month_of, rounded, rulesets_with_players, share_settled
from games.engine import Ruleset
from games.forms import ruleset_from
from games.ladder import opponents, rungs, stars
from games.lobby.countries import OWN_RULESETS
from games.views.home import last_ruleset

PAGE_SIZE = 50


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    offered = {*OWN_RULESETS, *rulesets_with_players(Ruleset)}
    played = last_ruleset(request)
    ruleset = ruleset_from(request.GET.get("ruleset", played if played in offered else None))
    month = month_of(timezone.now()) if request.GET.get("period") == "month" else ALL_TIME
    ladder = Ladder(ruleset, month)
    paginator: Paginator[Rating] = Paginator(ladder, PAGE_SIZE)  # type: ignore[arg-type]
    page = paginator.get_page(request.GET.get("page"))
    own = request.user.ratings.filter(ruleset=ruleset).first() if request.user.is_authenticated else None
    listed = own if own and own.sort_key is not None and month in (ALL_TIME, own.month) else None
    levels = rungs.of_levels(ruleset, opponents.ladder(list(stars.of(visitor_of(request)))))
    shown, provisional = rungs.on_page(ladder, page, levels, listed)
    context = {
        "ruleset": ruleset,
        "rulesets": [one for one in Ruleset if one in offered or one is ruleset],
        "this_month": bool(month),
        "page": page,
        "rungs": shown,
        "provisional": provisional,
    }
    return render(request, "games/leaderboard.html", context | _own_place(ladder, levels, own, bool(listed)))


def _own_place(
    ladder: Ladder, levels: list[rungs.Rung], own: Rating | None, is_listed: bool
) -> dict[str, Any]:
    rival = rungs.next_rival(ladder, levels, own)
    if not own:
        return {"rival": rival}
    return {
        "own": own,
        "rival": rival,
        "gap": rival and rival.rating - rounded(own.rating),
        "place": ladder.place_if_established(own) if is_listed else None,
        "settled": share_settled(own, timezone.now()),
    }
