"""Taking a move back, which online needs the opponent's consent."""

from django.utils import timezone

from accounts.visitors import Visitor
from games import snapshots
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Mode
from games.services.deadlines import in_time
from games.services.guards import count_offer, playing_side
from games.services.store import commit, on_latest
from games.snapshots import Snapshot


@on_latest
@in_time
def offer(match: Match, visitor: Visitor) -> Snapshot:
    side = playing_side(match, visitor)
    if match.mode != Mode.FRIEND or match.rated:
        raise RefusedError("not_allowed", "Takebacks are only for casual online games.")
    if match.takeback_offer:
        raise RefusedError("already_offered", "A takeback is still waiting for an answer.")
    turns_kept(match, side)
    count_offer(match, side, "takeback")
    match.takeback_offer = side
    commit(match)
    return snapshots.take(match)


@on_latest
@in_time
def answer(match: Match, visitor: Visitor, *, accept: bool) -> Snapshot:
    asker = playing_side(match, visitor).opponent
    if match.takeback_offer != asker:
        raise RefusedError("no_offer", "Your opponent has not asked for a takeback.")
    if accept:
        return take_back(match, asker)
    match.takeback_offer = ""
    commit(match)
    return snapshots.take(match, "takeback_declined")


def take_back(match: Match, side: Side) -> Snapshot:
    """That side's last move, with the reply if there was one."""
    kept = turns_kept(match, side)
    match.advance_to(match.replay(kept).state, match.move_list[:kept], timezone.now())
    match.assisted, match.draw_offer = True, ""
    commit(match)
    return snapshots.take(match, "undone")


def turns_kept(match: Match, side: Side) -> int:
    kept = match.ply - (2 if match.state.turn is side else 1)
    if kept < 0:
        raise RefusedError("nothing_to_undo", "You have no move to take back yet.")
    return kept
