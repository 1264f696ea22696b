"""Offers during a game: of a draw, and to take a move back."""

from accounts.identity.visitors import Visitor
from games.engine import Outcome, Reason, Side
from games.models import Match
from games.play import policy
from games.play.deadlines import unless_flag_fell
from games.play.finish import finish
from games.play.playing import take_back
from games.play.policy import Action
from games.play.snapshots import Event
from games.play.store import commit, retry_on_conflict


@retry_on_conflict
@unless_flag_fell
def make(match: Match, visitor: Visitor, action: Action) -> Match:
    """Two offers of a draw that cross agree it."""
    side = policy.require(match, visitor, action)
    if match.offer(action):
        return _settle(match, action, accept=True)
    match.make_offer(action, side)
    return commit(match)


@retry_on_conflict
@unless_flag_fell
def answer(match: Match, visitor: Visitor, action: Action, *, accept: bool) -> Match:
    policy.require_answer(match, visitor, action)
    return _settle(match, action, accept=accept)


@retry_on_conflict
def ai_answer(match: Match, version: int, *, accept: bool) -> Match:
    """To a draw. Does nothing if the match has changed since the AI began to think."""
    return _settle(match, Action.DRAW, accept=accept) if match.version == version else match


def _settle(match: Match, action: Action, *, accept: bool) -> Match:
    if not accept:
        match.decline_offer(action)
        return commit(match, Event(f"{action}_declined"))
    if action is Action.DRAW:
        return finish(match, Outcome(None, Reason.AGREED))
    return take_back(match, Side(match.takeback_offer))
