"""Draw offers."""

from accounts.visitors import Visitor
from games import snapshots
from games.engine import Outcome, Reason, Side
from games.errors import RefusedError
from games.models import Match
from games.services.deadlines import in_time
from games.services.finish import finish
from games.services.guards import count_offer, playing_side
from games.services.store import commit, on_latest
from games.snapshots import Snapshot


@on_latest
@in_time
def offer(match: Match, visitor: Visitor) -> Snapshot:
    side = playing_side(match, visitor)
    if match.draw_offer == side:
        raise RefusedError("already_offered", "Your draw offer is still waiting for an answer.")
    if match.draw_offer:
        return _answer(match, accept=True)
    count_offer(match, side, "draw")
    match.draw_offer = side
    commit(match)
    return snapshots.take(match)


@on_latest
@in_time
def answer(match: Match, visitor: Visitor, *, accept: bool) -> Snapshot:
    playing_side(match, visitor)
    if not match.draw_offer or Side(match.draw_offer).opponent not in match.sides_of(visitor):
        raise RefusedError("no_offer", "Your opponent has not offered a draw.")
    return _answer(match, accept=accept)


@on_latest
def ai_answer(match: Match, version: int, *, accept: bool) -> Snapshot | None:
    """None if the match has changed since the AI began to think."""
    return _answer(match, accept=accept) if match.version == version else None


def _answer(match: Match, *, accept: bool) -> Snapshot:
    if accept:
        finish(match, Outcome(None, Reason.AGREED))
        return snapshots.take(match)
    match.draw_offer = ""
    commit(match)
    return snapshots.take(match, "draw_declined")
