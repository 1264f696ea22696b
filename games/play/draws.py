"""Draw offers."""

from accounts.identity.visitors import Visitor
from games.engine import Outcome, Reason
from games.models import Match
from games.play import policy
from games.play.deadlines import unless_flag_fell
from games.play.finish import finish
from games.play.policy import Action
from games.play.snapshots import Event
from games.play.store import commit, retry_on_conflict


@retry_on_conflict
@unless_flag_fell
def offer(match: Match, visitor: Visitor) -> Match:
    """Two offers that cross agree the draw."""
    side = policy.require(match, visitor, Action.DRAW)
    if match.draw_offer:
        return _answer(match, accept=True)
    match.make_offer(Action.DRAW, side)
    return commit(match)


@retry_on_conflict
@unless_flag_fell
def answer(match: Match, visitor: Visitor, *, accept: bool) -> Match:
    policy.require_answer(match, visitor, Action.DRAW)
    return _answer(match, accept=accept)


@retry_on_conflict
def ai_answer(match: Match, version: int, *, accept: bool) -> Match:
    """Does nothing if the match has changed since the AI began to think."""
    return _answer(match, accept=accept) if match.version == version else match


def _answer(match: Match, *, accept: bool) -> Match:
    if accept:
        return finish(match, Outcome(None, Reason.AGREED))
    match.decline_offer(Action.DRAW)
    return commit(match, Event("draw_declined"))
