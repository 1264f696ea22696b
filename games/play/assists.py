"""Undo, hints, the coach's warnings and early reviews. Each marks the game as assisted."""

from accounts.identity.visitors import Visitor
from games.engine import Reason
from games.models import Match, Seat, Status
from games.play import policy
from games.play.fair_play import require_no_contest, require_not_in_play
from games.play.playing import take_back
from games.play.policy import Action
from games.play.refusals import Denied
from games.play.store import commit, retry_on_conflict


@retry_on_conflict
def undo(match: Match, visitor: Visitor) -> Match:
    """Take back the visitor's last move, with the AI's reply if it has come."""
    side = policy.require(match, visitor, Action.UNDO)
    return take_back(match, policy.undoing_side(match, side))


@retry_on_conflict
def grant_hint(match: Match, visitor: Visitor) -> Match:
    """The caller then searches the returned match for the hint."""
    policy.require(match, visitor, Action.HINT)
    require_no_contest(visitor)
    require_not_in_play(visitor, match.fen)
    return _mark_assisted(match)


@retry_on_conflict
def ask_coach(match: Match, visitor: Visitor) -> Match:
    if not policy.has_coach(match):
        raise Denied.NO_COACH.error()
    policy.require_stage(match, visitor, Action.MOVE)
    return match


def starts_with_coach(match: Match, visitor: Visitor) -> bool:
    """In a first game, at level 1."""
    if match.ai_side is None or match.seat[match.ai_side].ai_level != 1:
        return False
    finished = Seat.objects.owned_by(visitor).filter(match__status=Status.OVER)
    return not finished.exclude(match__reason=Reason.ABORTED).exists()


@retry_on_conflict
def grant_review(match: Match, visitor: Visitor) -> Match:
    if not policy.is_open_to_study(match):
        raise Denied.REVIEW_TOO_EARLY.error()
    return _mark_assisted(match) if match.status == Status.PLAYING and match.sides_of(visitor) else match


def _mark_assisted(match: Match) -> Match:
    if not match.assisted:
        match.assisted = True
        commit(match)
    return match
