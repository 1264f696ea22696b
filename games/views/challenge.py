"""Answering a challenge."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.identity.visitors import visitor_of
from accounts.models import ChallengesFrom, User
from accounts.preferences import challengers
from games import commands
from games.errors import RefusedError
from games.lobby import challenges
from games.models import Match, Status
from games.views.game import match_or_404


@require_POST
def answer(request: HttpRequest, match_id: str) -> HttpResponse:
    match, visitor = match_or_404(match_id), visitor_of(request)
    # A second press of Accept.
    if match.sides_of(visitor) and match.status != Status.WAITING:
        return redirect(match)
    try:
        challenges.require_open(match, visitor)
        match request.POST.get("answer"):
            case "accept":
                return redirect(commands.execute(match, visitor, commands.Join()))
            case "decline":
                commands.execute(match, visitor, commands.DeclineChallenge())
                messages.success(request, "You have declined the challenge.")
            case "block":
                _block_challenger(request, match)
            case _:
                messages.error(request, "The answer must be accept, decline or block.")
    except (RefusedError, ValidationError) as refusal:
        messages.error(request, refusal.message)
    return redirect("my-games")


def _block_challenger(request: HttpRequest, match: Match) -> None:
    """That declines the challenge too. A guest can come back as another, so all guests are refused."""
    assert isinstance(request.user, User)
    if challenger := match.seat[challenges.challenger_side(match)].user:
        challengers.block(request.user, challenger)
    else:
        challengers.take_from(request.user, ChallengesFrom.ACCOUNTS)
    who = challenger.username if challenger else "guests"
    messages.success(request, f"You now refuse challenges from {who}. Your account’s settings can undo that.")
