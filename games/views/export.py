"""Download my data."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.signals import exporting_data
from accounts.visitors import Visitor
from games.models import Match

_ACCOUNT = ("username", "email", "date_joined", "last_login", "on_ladder")
_RATING = ("ruleset", "rating", "deviation", "volatility", "played_at", "wins", "draws", "losses")
_RESULT = ("match_id", "finished_at", "color", "verdict", "opponent__username", "ai_level", "assisted")
_RESULT_RATING = ("rating", "rating_change", "unrated_because")
_MATCH = ("id", "mode", "status", "ruleset", "draws", "rated", "created_at")
_MATCH_PLAY = ("start_fen", "moves", "winner", "reason")


@login_required
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    matches = Match.objects.filter(id__in=user.seats.values("match_id")).order_by("created_at")
    data = {
        "account": {name: getattr(user, name) for name in _ACCOUNT},
        "ratings": list(user.ratings.values(*_RATING)),
        "results": list(user.results.order_by("finished_at").values(*_RESULT, *_RESULT_RATING)),
        "games": list(matches.values(*_MATCH, *_MATCH_PLAY)),
    }
    exporting_data.send(User, account=Visitor(user.pk), data=data)
    headers = {"Content-Disposition": 'attachment; filename="checkers-account.json"'}
    return JsonResponse(data, headers=headers, json_dumps_params={"indent": 1})
