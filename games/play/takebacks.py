"""Taking a move back, which online needs the opponent's consent."""

from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.engine import Side
from games.models import Match
from games.play import policy, timing
from games.play.policy import Action, Offer
from games.play.snapshots import Event
from games.play.store import commit, retry_on_conflict
from games.upkeep.deadlines import unless_flag_fell


@retry_on_conflict
@unless_flag_fell
def offer(match: Match, visitor: Visitor) -> Match:
    side = policy.require(match, visitor, Action.TAKEBACK)
    policy.count_offer(match, side, Offer.TAKEBACK)
    match.takeback_offer = side
    commit(match)
    return match


@retry_on_conflict
@unless_flag_fell
def answer(match: Match, visitor: Visitor, *, accept: bool) -> Match:
    asker = policy.require_answer(match, visitor, Action.TAKEBACK).opponent
    if accept:
        return take_back(match, asker)
    match.decline_offer(Action.TAKEBACK)
    commit(match, Event("takeback_declined"))
    return match


def take_back(match: Match, side: Side) -> Match:
    """That side's last move, with the reply if there was one."""
    turns, timer = match.turns_since_move_of(side), timing.of(match)
    kept = match.move_list[:-turns]
    timer.undo_turns(turns)
    match.set_position(match.replay(len(kept)).state, kept)
    timer.start_turn(timezone.now())
    match.assisted = True
    match.draw_offer, match.takeback_offer, match.conditionals = "", "", ""
    commit(match, Event("undone"))
    return match
