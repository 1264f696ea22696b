"""What waits for a bot: its games, and each request for another, whether a challenge or a rematch."""

from typing import Any

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client
from games import commands
from games.commands import Command
from games.engine import Side
from games.lobby import challenges, invitations, next_games
from games.models import Match, Seat, Status
from games.my_games import agenda
from games.play import store

# Of the bot's latest games, these many are looked at for an offer.
_LATEST_GAMES = 50


def of(bot: Visitor) -> dict[str, Any]:
    playing = [one for one in agenda.unfinished(bot) if one.match.status == Status.PLAYING]
    asked = [_request(one.match, one.side, "challenge") for one in agenda.challenges_to(bot)]
    latest = list(
        Seat.objects.owned_by(bot).order_by("-id").values_list("match_id", flat=True)[:_LATEST_GAMES]
    )
    for match in Match.objects.filter(id__in=latest).exclude(rematch_offer="", play_on_offer=""):
        side = match.sides_of(bot)[0]
        if action := next_games.offer_of(match, side.opponent):
            asked.append(_request(match, side, action))
    return {
        "challenges": asked,
        "games": [
            _terms(one.match, one.side) | {"your_turn": one.is_own_turn}
            for one in playing
            if not one.match.is_board_for_two
        ],
    }


def answer(bot: Visitor, client: Client, match_id: str, *, accept: bool) -> None:
    """Answering a second time does nothing."""
    match = store.load(match_id)
    if sides := match.sides_of(bot):
        if action := next_games.offer_of(match, sides[0].opponent):
            commands.execute(match, bot, Command(action, "offer" if accept else "decline"), client)
    elif accept:
        challenges.require_open(match, bot)
        invitations.accept(match, bot, client)
    elif not (match.declined and challenges.is_challenged(match, bot)):
        challenges.require_open(match, bot)
        challenges.decline(match, bot)


def _request(match: Match, side: Side, kind: str) -> dict[str, Any]:
    return _terms(match, side) | {"kind": kind}


def _terms(match: Match, side: Side) -> dict[str, Any]:
    other = match.seat[side.opponent]
    return {
        "id": match.id,
        "opponent": other.user and other.user.username,
        "opponent_is_bot": other.is_bot,
        "ai_level": other.ai_level,
        "ruleset": match.ruleset,
        "draws": match.draws,
        "time_control": match.time_control or None,
        "rated": match.rated,
    }
