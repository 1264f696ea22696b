"""The cached page that shows any game on this device, and where the device sends its games."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.identity.visitors import Visitor, player_of, reserved_guest, visitor_of
from accounts.limits.throttle import Throttle, account_client_of
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Seat, Source, Status
from games.offline.matches import intake
from games.offline.matches.forms import PlayedForm
from games.offline.matches.refusals import NotTaken
from games.play import setup, snapshots

# The page's script puts the game's own id in its place.
PLACEHOLDER_ID = "000000000000"

_GAMES = Throttle("offline-games", per_browser="60/minute", per_address="300/minute;3000/hour")
_MOVES = Throttle("offline-moves", per_browser="10000/minute", per_address="30000/minute;300000/hour")
_STATUS_OF_REFUSAL = {"bad_game": 400, "signed_out": 403, "no_cookie": 403, "not_allowed": 409, "busy": 503}


@require_safe
def stand_in(request: HttpRequest) -> HttpResponse:
    """The page of a game that nobody has played, and that is not stored."""
    player = Visitor(guest=PLACEHOLDER_ID)
    seats = {Side.RED: setup.seat_for(player), Side.BLACK: Seat(ai_level=1)}
    match = Match(id=PLACEHOLDER_ID, source=Source.SCREEN, status=Status.PLAYING)
    setup.prepare(match, setup.Options(), seats)
    context = {"match": match, "state": snapshots.state_for(player, match), "has_coach": True}
    context |= {"stand_in": True, "rated_game_url": reverse("home", query={"rated": "on"})}
    return render(request, "games/game.html", context)


@require_POST
def take(request: HttpRequest) -> HttpResponse:
    form = PlayedForm(request.POST)
    try:
        _count(request, _GAMES, 1)
        _count(request, _MOVES, max(form.count_moves(), 1))
        _require_player(request, form.cleaned_data["account"])
        played = form.replay()
        visitor = player_of(request)
        match = intake.take(played, visitor)
        other = intake.own_match(played.match_id, visitor) if match.id != played.match_id else None
    except RefusedError as refusal:
        answer = {"code": refusal.code, "message": str(refusal)}
        return JsonResponse(answer, status=_STATUS_OF_REFUSAL.get(refusal.code, 429))
    state = snapshots.state_for(visitor, match)
    return JsonResponse({"game": match.id, "state": state, "other_game": other and other.id})


def _count(request: HttpRequest, throttle: Throttle, cost: int) -> None:
    client = account_client_of(request)
    if not throttle.try_count(client, cost):
        raise NotTaken.TOO_FAST.error(wait=throttle.wait(client, cost))


def _require_player(request: HttpRequest, account: str) -> None:
    """A guest's game goes with them into an account, but an account's goes to nobody else."""
    if account and account != request.user.get_username():
        raise NotTaken.SIGNED_OUT.error()
    # A guest made only now would be lost with a lost answer, and the game with them.
    if not (visitor_of(request).key or reserved_guest(request).key):
        raise NotTaken.NO_COOKIE.error()
