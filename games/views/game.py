"""A game's page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.tokens import takes_token
from accounts.identity.visitors import player_of, visitor_of
from accounts.models import User
from accounts.notifications import mail
from games.lobby import challenges
from games.models import Kind, Match, Source, Status
from games.models.seek import search_query
from games.news import notices
from games.play import assists, policy, snapshots, store
from games.previews import links
from games.views.attention import is_opened_by_hand
from games.views.sharing import shared


@takes_token
@require_safe
@never_cache
def game(request: HttpRequest, match_id: str) -> HttpResponse:
    match = store.load(match_id)
    visitor = visitor_of(request)
    if is_opened_by_hand(request):
        notices.note_seen(match, visitor)
    if match.challenged_id and match.status == Status.WAITING and not match.sides_of(visitor):
        return _challenge(request, match)
    state = snapshots.state_for(visitor, match)
    invite = state["code"] and shared(request, reverse("invitation", args=[state["code"]]))
    context = {"match": match, "state": state, "invite": invite, "rated_game_url": _rated_game_url(match)}
    context["link_preview"] = links.of_match(match)
    context["has_other_player"] = not (match.sides_of(visitor) and (match.ai_side or not match.is_online))
    # The player will leave this page before the game goes on.
    context["offers_push"] = match.sides_of(visitor) and (match.kind == Kind.SLOW or match.challenged_id)
    if not match.sides_of(visitor) and match.source != Source.TOURNAMENT:
        context |= {"is_onlooker": True, "own_game_url": _own_game_url(match)}
    if match.source == Source.PAIRING:
        terms = search_query(match.ruleset, [match.time_control], rated=match.rated)
        context["search_url"] = reverse("find", query=terms)
    if policy.has_coach(match) and match.sides_of(visitor):
        context |= {"has_coach": True, "starts_with_coach": assists.starts_with_coach(match, visitor)}
    if match.kind == Kind.SLOW and match.sides_of(visitor):
        player_of(request)  # Renews a guest's cookie, which a slow game could outlast.
        if isinstance(request.user, User):
            context["needs_address"] = settings.MAIL_IS_SET_UP and not mail.confirmed_address(request.user)
    return render(request, "games/game.html", context)


def _challenge(request: HttpRequest, match: Match) -> HttpResponse:
    """Anyone but the challenged player is told whom it is for: a link in a mail may open signed out."""
    side = match.challenger_side
    context = {
        "match": match,
        "side": side.opponent,
        "challenger": match.seat[side].user,
        "can_answer": challenges.is_challenged(match, visitor_of(request)),
    }
    return render(request, "games/challenge.html", context)


def _rated_game_url(match: Match) -> str:
    """The set-up panel, ready for a game like this one with Rated ticked."""
    choices = {"rated": "on", "mode": match.mode, "ruleset": match.ruleset}
    if side := match.ai_side:
        choices |= {side: "ai", side.opponent: "human", "level": str(match.seat[side].ai_level)}
    return reverse("home", query=choices)


def _own_game_url(match: Match) -> str:
    """The front page, ready for an onlooker to play the same game, and the same level if it had one."""
    choices = {"ruleset": match.ruleset}
    if side := match.ai_side:
        choices |= {"mode": "screen", "red": "human", "black": "ai", "level": str(match.seat[side].ai_level)}
    return reverse("home", query=choices)
