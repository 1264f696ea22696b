"""Taking the free seat of a friend's game, or going to the page that a code stands for."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import player_of, reserved_guest, reserves_guest, visitor_of
from accounts.limits.throttle import Throttle, client_of
from games.errors import RefusedError
from games.forms import JoinForm
from games.lobby import codes, invitations
from games.models import Match
from games.play import open_games

# Only misses count. The address's rate leaves each of a room of 60 space for six typos.
GUESSES = Throttle("join", per_browser="10/10 minutes", per_address="400/15 minutes;1000/day")


@never_cache
@reserves_guest
def join(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/join.html")

    def take_seat(match: Match, code: str) -> HttpResponse:
        # Someone who types a code has not seen the game's terms.
        if match.rated and request.POST.get("ask_if_rated"):
            invitations.free_side(match, visitor_of(request))
            return redirect("invitation", code)
        invitations.join(match, player_of(request))
        return redirect(match)

    return _with_code(request, request.POST.get("code", ""), take_seat)


@require_safe
@never_cache
@reserves_guest
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Takes no seat: chat apps fetch a link to preview it."""

    def show(match: Match, code: str) -> HttpResponse:
        side = invitations.free_side(match, visitor_of(request))
        if match.challenged_id:
            return redirect(match)
        context = {"match": match, "code": code, "side": side, "host": match.seat[side.opponent].user}
        return render(request, "games/invitation.html", context)

    return _with_code(request, code, show)


def _with_code(
    request: HttpRequest, typed: str, proceed: Callable[[Match, str], HttpResponse]
) -> HttpResponse:
    def refuse(message: object, status: int, **links: object) -> HttpResponse:
        context = {"error": message, "typed": typed[:100], **links}
        return render(request, "games/join.html", context, status=status)

    if GUESSES.is_exceeded(client_of(request)):
        wait = GUESSES.wait(client_of(request))
        return refuse(
            _("Too many wrong codes have come from here. Try again in {wait}.").format(wait=wait), 429
        )
    form = JoinForm({"code": typed})
    if not form.is_valid():
        return refuse(str(form.errors["code"][0]), 400)
    if page := codes.page_of(form.cleaned_data["code"]):
        return redirect(page)
    try:
        match = invitations.find(form.cleaned_data["code"])
        # A player who follows the link again, or presses Join twice, goes back to the game.
        if match.invitation.was_used and _has_seat(request, match):
            player_of(request)
            return redirect(match)
        return proceed(match, form.cleaned_data["code"])
    except open_games.NoRoomError as refusal:
        return refuse(refusal.message, 429, no_room=True)
    except RefusedError as refusal:
        if refusal.code == "own_code":
            return refuse(refusal.message, 400, own_game=match)
        GUESSES.count(client_of(request))
        return refuse(refusal.message, 400 if request.method == "POST" else 404)


def _has_seat(request: HttpRequest, match: Match) -> bool:
    visitor = visitor_of(request)
    return bool(match.sides_of(visitor if visitor.key else reserved_guest(request)))
