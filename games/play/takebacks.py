"""Taking a move back, which online needs the opponent's consent."""

from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.engine import Side
from games.models import Match
from games.play import policy, timing
from games.play.deadlines import unless_flag_fell
from games.play.policy import Action
from games.play.snapshots import Event
from games.play.store import commit, retry_on_conflict


@retry_on_conflict
@unless_flag_fell
def offer(match: Match, visitor: Visitor) -> Match:
    match.make_offer(Action.TAKEBACK, policy.require(match, visitor, Action.TAKEBACK))
    return commit(match)


@retry_on_conflict
@unless_flag_fell
def answer(match: Match, visitor: Visitor, *, accept: bool) -> Match:
    policy.require_answer(match, visitor, Action.TAKEBACK)
    if accept:
        return take_back(match, Side(match.takeback_offer))
    match.decline_offer(Action.TAKEBACK)
    return commit(match, Event("takeback_declined"))


def take_back(match: Match, side: Side) -> Match:
    """That side's last move, with the reply if there was one."""
    turns, timer = match.turns_since_move_of(side), timing.of(match)
    kept = match.move_list[:-turns]
    timer.undo_turns(turns)
    match.set_position(match.replay(len(kept)).state, kept)
    timer.start_turn(timezone.now())
    match.assisted = True
    match.draw_offer, match.takeback_offer, match.conditionals = "", "", ""
    return commit(match, Event("undone"))
