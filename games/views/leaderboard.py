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
from games.ladder.rungs import Rung
from games.lobby.countries import OWN_RULESETS, game_of_language
from games.views.home import last_ruleset

PAGE_SIZE = 50


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    offered = {*OWN_RULESETS, game_of_language(), *rulesets_with_players(Ruleset)}
    played = last_ruleset(request)
    ruleset = ruleset_from(request.GET.get("ruleset", played if played in offered else None))
    month = month_of(timezone.now()) if request.GET.get("period") == "month" else ALL_TIME
    ladder = Ladder(ruleset, month)
    paginator: Paginator[Rating] = Paginator(ladder, PAGE_SIZE)  # type: ignore[arg-type]
    page = paginator.get_page(request.GET.get("page"))
    own = request.user.ratings.filter(ruleset=ruleset).first() if request.user.is_authenticated else None
    is_listed = own and own.sort_key is not None and month in (ALL_TIME, own.month)
    place = ladder.place_if_established(own) if own and is_listed else None
    own_rung = Rung.of(own, None if own.provisional else place) if own and place else None
    levels = rungs.of_levels(ruleset, opponents.ladder(list(stars.of(visitor_of(request)))))
    shown, provisional = rungs.on_page(ladder, page, levels, own_rung)
    rival = rungs.next_rival(ladder, levels, own)
    context = {
        "ruleset": ruleset,
        "rulesets": [one for one in Ruleset if one in offered or one is ruleset],
        "this_month": bool(month),
        "page": page,
        "rungs": shown,
        "provisional": provisional,
        "own": own,
        "place": place,
        "settled": own and share_settled(own, timezone.now()),
        "rival": rival,
        "gap": own and rival and rival.rating - rounded(own.rating),
    }
    return render(request, "games/leaderboard.html", context)
