"""Answering a challenge."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.blocking import blocks
from accounts.identity.tokens import takes_token
from accounts.identity.visitors import visitor_of
from accounts.limits.throttle import client_of
from accounts.models import ChallengesFrom, User
from accounts.preferences import challengers
from games.errors import RefusedError
from games.lobby import challenges, invitations
from games.models import Match, Status
from games.play import store


@takes_token
@require_POST
def answer(request: HttpRequest, match_id: str) -> HttpResponse:
    match, visitor = store.load(match_id), visitor_of(request)
    # A second press of Accept.
    if match.sides_of(visitor) and match.status != Status.WAITING:
        return redirect(match)
    try:
        challenges.require_open(match, visitor)
        match request.POST.get("answer"):
            case "accept":
                return redirect(invitations.accept(match, visitor, client_of(request)))
            case "decline":
                challenges.decline(match, visitor)
                messages.success(request, _("You have declined the challenge."))
            case "block":
                _block_challenger(request, match)
            case _:
                messages.error(request, _("The answer must be accept, decline or block."))
    except (RefusedError, ValidationError) as refusal:
        messages.error(request, str(refusal.message))
    return redirect("my-games")


def _block_challenger(request: HttpRequest, match: Match) -> None:
    """That declines the challenge too. A guest can come back as another, so all guests are refused."""
    assert isinstance(request.user, User)
    seat = match.seat[match.challenger_side]
    blocks.block(visitor_of(request), seat.owner)
    if seat.user:
        done = _("You have blocked {name}. They are not told.").format(name=seat.user)
    else:
        challengers.take_from(request.user, ChallengesFrom.ACCOUNTS)
        done = _("You now refuse challenges from guests. Your account’s settings can undo that.")
    messages.success(request, done)
