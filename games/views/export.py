"""Download my data."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Case, Value, When
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import account_client_of
from accounts.models import MAILED_NEWS, User
from accounts.signals import exporting_data
from games.models import Kind, Mode, Seek
from games.my_games import agenda, histories

_ACCOUNT = ("username", "email", "date_joined", "last_login", "on_ladder", "is_bot")
_CHOICES = (
    "prefers_white",
    "language",
    "plays_rated",
    "challenges_from",
    "hides_presence",
    *(kind.switch for kind in MAILED_NEWS),
)
_RATING = ("ruleset", "rating", "deviation", "volatility", "played_at", "wins", "draws", "losses")
_RESULT = ("match_id", "finished_at", "color", "verdict", "opponent__username", "ai_level", "assisted")
_RESULT_RATING = ("rating", "rating_change", "unrated_because")
_MATCH = ("id", "status", "ruleset", "draws", "rated", "created_at")
_MATCH_PLAY = ("start_fen", "moves", "winner", "reason")
_MODE = Case(When(kind=Kind.SCREEN, then=Value(Mode.SCREEN)), default=Value(Mode.FRIEND))


@login_required
@never_cache
def export(request: HttpRequest) -> HttpResponseBase:
    user = request.user
    assert isinstance(user, User)
    seats = user.seats.all()
    if wait := histories.count_download(account_client_of(request), seats.count):
        return render(request, "games/too_many_downloads.html", {"wait": wait}, status=429)
    named_blocks = user.blocks.filter(owner_of="", blocked__isnull=False)
    data = {
        "account": {name: getattr(user, name) for name in _ACCOUNT},
        "choices": {name: getattr(user, name) for name in _CHOICES},
        "refuses_challenges_from": list(named_blocks.values_list("blocked__username", flat=True)),
        "other_blocks": list(user.blocks.exclude(pk__in=named_blocks).values("owner_of", "created_at")),
        "former_names": list(user.former_names.values_list("name", flat=True)),
        "tokens": list(user.tokens.values("ending", "created_at")),
        "rating_returned": list(user.refunds.values("ruleset", "points")),
        "unsent_mail": list(
            user.notifications.filter(transport="mail").values("kind", "subject_id", "made_for")
        ),
        "follows": list(user.follows.values_list("followed__username", flat=True)),
        "holidays": list(user.holidays.values("starts_at", "ends_at")),
        "push_subscriptions": list(user.push_subscriptions.values("endpoint", "created_at")),
        "searches": list(Seek.objects.owned_by(Visitor(user.pk)).values("ruleset", "clocks", "since")),
        "conditional_replies": {
            entry.match.id: entry.match.conditionals.splitlines()
            for entry in agenda.unfinished(Visitor(user.pk))
            if entry.match.conditionals and not entry.is_own_turn
        },
        "ratings": list(user.ratings.values(*_RATING)),
        "results": histories.results(user.pk, *_RESULT, *_RESULT_RATING),
        "games": (batch.values(*_MATCH, *_MATCH_PLAY, mode=_MODE) for batch in histories.matches(seats)),
    }
    exporting_data.send(User, account=Visitor(user.pk), data=data)
    headers = {"Content-Disposition": 'attachment; filename="checkers-account.json"'}
    return StreamingHttpResponse(_as_json(data), content_type="application/json", headers=headers)


def _as_json(data: dict[str, Any]) -> Iterator[str]:
    """A value that is an iterator gives batches of rows, and becomes one list with a row on each line."""
    encode = DjangoJSONEncoder().encode
    for index, (name, value) in enumerate(data.items()):
        yield f"{',' if index else '{'}\n{encode(name)}: "
        if not isinstance(value, Iterator):
            yield DjangoJSONEncoder(indent=1).encode(value)
            continue
        yield "["
        for number, batch in enumerate(filter(None, value)):
            yield (",\n " if number else "\n ") + ",\n ".join(map(encode, batch))
        yield "\n]"
    yield "\n}\n"
