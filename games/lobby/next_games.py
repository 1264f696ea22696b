"""Agreeing on the players' next game, and starting it. Rematch and Play on differ only in that game."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from accounts.identity.visitors import Visitor
from games.engine import Side
from games.models import Match
from games.play import open_games, policy, timing
from games.play.policy import Action, Offer
from games.play.snapshots import Event
from games.play.store import commit


@dataclass(frozen=True)
class NextGame:
    action: Action
    offer: Offer
    field: str
    declined: Event
    withdrawn: Event
    lapsed: Event


REMATCH = NextGame(
    Action.REMATCH,
    Offer.REMATCH,
    "rematch_offer",
    declined=Event("rematch_declined"),
    withdrawn=Event("rematch_withdrawn"),
    lapsed=Event("rematch_lapsed"),
)
PLAY_ON = NextGame(
    Action.PLAY_ON,
    Offer.PLAY_ON,
    "play_on_offer",
    declined=Event("play_on_declined"),
    withdrawn=Event("play_on_withdrawn"),
    lapsed=Event("play_on_lapsed"),
)


def offer(match: Match, visitor: Visitor, kind: NextGame, create: Callable[[Match], Match]) -> Match:
    """Online, the game starts once both have asked. A player's new offer replaces their other one."""
    side = policy.require(match, visitor, kind.action)
    offered_by = getattr(match, kind.field)
    if match.rematch_id or offered_by == side:
        return match
    if offered_by or not match.is_online:
        return start(match, visitor, create)
    open_games.require_room(visitor, rated=match.rated, slow=match.is_slow)
    policy.count_offer(match, side, kind.offer)
    if earlier := _offer_of(match, side):
        setattr(match, earlier.field, "")
    setattr(match, kind.field, side)
    commit(match)
    return match


def decline(match: Match, visitor: Visitor, kind: NextGame) -> Match:
    """Turn down the opponent's offer, or withdraw one's own."""
    side = policy.require_answer(match, visitor, kind.action)
    if getattr(match, kind.field) == side:
        setattr(match, kind.field, "")
        commit(match, kind.withdrawn)
    else:
        match.decline_offer(kind.action)
        commit(match, kind.declined)
    return match


def drop_offer_of(match: Match, side: Side) -> Match:
    """For a player who has left."""
    if timing.of(match).offers_lapse and (kind := _offer_of(match, side)):
        setattr(match, kind.field, "")
        commit(match, kind.lapsed)
    return match


@transaction.atomic
def start(match: Match, visitor: Visitor, create: Callable[[Match], Match]) -> Match:
    match.rematch = create(match)
    match.rematch_offer, match.play_on_offer = "", ""
    commit(match)  # First, so that a second request for the same game is retried and not refused.
    open_games.admit(match.rematch, visitor, opponent_too=True)
    return match


def _offer_of(match: Match, side: Side) -> NextGame | None:
    return next((kind for kind in (REMATCH, PLAY_ON) if getattr(match, kind.field) == side), None)
