"""Draw offers."""

from accounts.identity.visitors import Visitor
from games.engine import Outcome, Reason
from games.models import Match
from games.play import policy
from games.play.finish import finish
from games.play.policy import Action, Offer
from games.play.snapshots import Event
from games.play.store import commit, retry_on_conflict
from games.upkeep.deadlines import unless_flag_fell


@retry_on_conflict
@unless_flag_fell
def offer(match: Match, visitor: Visitor) -> Match:
    """Two offers that cross agree the draw."""
    side = policy.require(match, visitor, Action.DRAW)
    if match.draw_offer:
        return _answer(match, accept=True)
    policy.count_offer(match, side, Offer.DRAW)
    match.draw_offer = side
    commit(match)
    return match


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
        finish(match, Outcome(None, Reason.AGREED))
    else:
        match.decline_offer(Action.DRAW)
        commit(match, Event("draw_declined"))
    return match
