from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.ladder import ALL_TIME, Ladder, month_of
from accounts.models import Rating
from games.ai.levels import LEVELS, RATINGS
from games.engine import Ruleset
from games.forms import ruleset_from

PAGE_SIZE = 50


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    ruleset = ruleset_from(request.GET.get("ruleset"))
    month = month_of(timezone.now()) if request.GET.get("period") == "month" else ALL_TIME
    ladder = Ladder(ruleset, month)
    paginator: Paginator[Rating] = Paginator(ladder, PAGE_SIZE)  # type: ignore[arg-type]
    page = paginator.get_page(request.GET.get("page"))
    rows = _own_row(request, ladder, ruleset, month) | dict(enumerate(page.object_list, page.start_index()))
    context = {
        "ruleset": ruleset,
        "rulesets": list(Ruleset),
        "this_month": bool(month),
        "page": page,
        "rows": sorted(rows.items()),
        "levels": [
            (number, level.name, RATINGS[ruleset][number]) for number, level in reversed(LEVELS.items())
        ],
    }
    return render(request, "games/leaderboard.html", context)


def _own_row(request: HttpRequest, ladder: Ladder, ruleset: str, month: int) -> dict[int, Rating]:
    if not request.user.is_authenticated:
        return {}
    own = request.user.ratings.filter(ruleset=ruleset).first()
    rank = ladder.rank(own) if own and month in (ALL_TIME, own.month) else None
    return {rank: own} if own and rank else {}
