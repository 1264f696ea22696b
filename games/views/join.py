"""Taking the free seat of a friend's game, or going to the page that a code stands for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.tokens import takes_token
from accounts.identity.visitors import player_of, reserved_guest, reserves_guest, visitor_of
from accounts.limits.throttle import Throttle, client_of
from accounts.preferences import languages
from accounts.ratings import fair_play
from games.errors import RefusedError
from games.forms import JoinForm
from games.lobby import codes, invitations
from games.play import open_games

# Only misses count. The address's rate leaves each of a room of 60 space for six typos.
GUESSES = Throttle("join", per_browser="10/10 minutes", per_address="400/15 minutes;1000/day")


@takes_token
@never_cache
@reserves_guest
def join(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/join.html")
    return _follow(request, request.POST.get("code", ""))


@takes_token
@require_safe
@never_cache
@reserves_guest
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Takes no seat: chat apps fetch a link to preview it."""
    return _follow(request, code)


def _follow(request: HttpRequest, typed: str) -> HttpResponse:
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
    code, visitor = form.cleaned_data["code"], visitor_of(request)
    if page := codes.page_of(code):
        return redirect(page)
    try:
        match = invitations.find(code)
        # A player who follows the link again, or presses Join twice, goes back to the game.
        if match.invitation.was_used and match.sides_of(visitor if visitor.key else reserved_guest(request)):
            player_of(request)
            return redirect(match)
        # Someone who types a code has not seen the game's terms.
        if request.method == "POST" and not (match.rated and request.POST.get("ask_if_rated")):
            joined = invitations.accept(match, player_of(request), client_of(request))
            # The link may have been in the host's language.
            return redirect(languages.localised(joined.get_absolute_url(), languages.chosen(request)))
        side = invitations.free_side(match, visitor)
    except open_games.NoRoomError as refusal:
        return refuse(refusal.message, 429, no_room=True)
    except RefusedError as refusal:
        if refusal.code == "own_code":
            return refuse(refusal.message, 400, own_game=match)
        if refusal.code == "too_many_games":
            return refuse(refusal.message, 429)
        GUESSES.count(client_of(request))
        return refuse(refusal.message, 400 if request.method == "POST" else 404)
    if request.method == "POST":
        return redirect("invitation", code)
    if match.challenged_id:
        return redirect(match)
    host = match.seat[side.opponent]
    is_mixed = match.rated and fair_play.is_mixed([host.user, request.user])
    context = {"match": match, "code": code, "side": side, "host": host.user, "is_mixed": is_mixed}
    return render(request, "games/invitation.html", context)
