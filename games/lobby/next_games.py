"""Agreeing on the players' next game, and starting it. Rematch and Play on differ only in that game."""

from collections.abc import Callable

from django.db import transaction

from accounts.identity.visitors import Visitor
from games.engine import Side
from games.models import Match
from games.play import open_games, policy
from games.play.policy import Action
from games.play.snapshots import Event
from games.play.store import commit, retry_on_conflict


def offer(match: Match, visitor: Visitor, action: Action, create: Callable[[Match], Match]) -> Match:
    """Online, the game starts once both have asked. A player's new offer replaces their other one."""
    side = policy.require(match, visitor, action)
    if match.rematch_id or match.offer(action) == side:
        return match
    if match.offer(action) or not match.is_online:
        return start(match, visitor, create)
    open_games.require_room(visitor, match.kind, rated=match.rated)
    if earlier := _offer_of(match, side):
        match.drop_offer(earlier)
    match.make_offer(action, side)
    return commit(match)


@retry_on_conflict
def decline(match: Match, visitor: Visitor, action: Action) -> Match:
    """Turn down the opponent's offer, or withdraw one's own."""
    if policy.require_answer(match, visitor, action) == match.offer(action):
        match.drop_offer(action)
        return commit(match, Event(f"{action}_withdrawn"))
    match.decline_offer(action)
    return commit(match, Event(f"{action}_declined"))


def drop_offer_of(match: Match, side: Side) -> Match:
    """For a player who has left."""
    if action := _offer_of(match, side):
        match.drop_offer(action)
        commit(match, Event(f"{action}_lapsed"))
    return match


@transaction.atomic
def start(match: Match, visitor: Visitor, create: Callable[[Match], Match]) -> Match:
    match.rematch = create(match)
    match.rematch_offer, match.play_on_offer = "", ""
    commit(match)  # First, so that a second request for the same game is retried and not refused.
    open_games.admit(match.rematch, visitor, opponent_too=True)
    return match


def _offer_of(match: Match, side: Side) -> Action | None:
    return next((action for action in (Action.REMATCH, Action.PLAY_ON) if match.offer(action) == side), None)
