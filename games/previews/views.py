"""The picture's address holds all that it shows, so it reads no game, no session and no cookie."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.limits.throttle import Throttle, client_of
from games.engine import FenError, MoveError, Ruleset, Side
from games.engine.notation import read_fen, read_path, write_fen
from games.previews.picture import Scene, draw

_PICTURES = Throttle("pictures", per_browser="60/minute", per_address="120/minute;2000/hour")
_LONGEST_QUERY = 900
_KEPT_SECONDS = 30 * 24 * 60 * 60


def address_of(scene: Scene) -> str:
    query = {
        "ruleset": scene.ruleset,
        "fen": write_fen(scene.position, scene.ruleset),
        "bottom": scene.bottom,
        "last": "-".join(map(str, scene.last_move)),
        "winner": scene.winner or "",
    }
    return reverse("picture", query={name: value for name, value in query.items() if value})


@require_safe
def picture(request: HttpRequest) -> HttpResponse:
    if len(request.META.get("QUERY_STRING", "")) > _LONGEST_QUERY:
        return _refuse(_("That address is too long for a position."), 400)
    try:
        scene = _read(request.GET)
    except (FenError, MoveError) as error:
        return _refuse(str(error), 400)
    except ValueError:
        return _refuse(_("That address names an unknown ruleset or side."), 400)
    if not _PICTURES.try_count(client_of(request)):
        return _refuse(_("Too many requests have come from here. Wait a minute."), 429)
    headers = {"Cache-Control": f"public, max-age={_KEPT_SECONDS}, immutable"}
    return HttpResponse(draw(scene), content_type="image/png", headers=headers)


def _read(query: QueryDict) -> Scene:
    ruleset = Ruleset(query.get("ruleset", Ruleset.AMERICAN))
    last, winner = query.get("last"), query.get("winner")
    return Scene(
        ruleset,
        read_fen(query.get("fen", ""), ruleset),
        Side(query.get("bottom", Side.RED)),
        read_path(last, ruleset) if last else (),
        Side(winner) if winner else None,
    )


def _refuse(reason: str, status: int) -> HttpResponse:
    return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=status)
