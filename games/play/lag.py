"""Gives a player back the time that their move spent on the network. All numbers are milliseconds.

The page says how long its player thought, and the rest of the turn is lag. It could lie, so what it gets back
comes out of an allowance. In 60 moves that is at most ALLOWANCE + 59 × REFILL, just under 15 seconds.
"""

from datetime import datetime, timedelta

from games.engine import Side
from games.models import Kind, Match

MOST_FOR_A_MOVE = 1000
ALLOWANCE = 2000
# With each move. It is a little more than a 200 ms line takes.
REFILL = 220
# So that one reload does not mark a connection as poor for long.
_MOST_MEASURED = 1500
_MILLISECOND = timedelta(milliseconds=1)


def grace(match: Match) -> timedelta:
    """How long after its flag has fallen a move may still arrive, and be in time."""
    return _available(match, match.state.turn) * _MILLISECOND


def give_back(match: Match, think: int, now: datetime) -> None:
    """Call when a move arrives, before its flag is looked at."""
    # Until both have moved, a turn may include the loading of its player's page.
    if match.kind == Kind.SLOW or not (match.both_have_moved and match.moved_at):
        return
    side, began = match.state.turn, match.clock_since or match.moved_at
    lag = max(0, (now - began) // _MILLISECOND - think)
    _measure(match, side, min(lag, _MOST_MEASURED))
    if match.clock_since:
        given = min(lag, _available(match, side))
        match.clock_since += given * _MILLISECOND
        setattr(match, f"{side}_allowance_used", max(0, _used(match, side) + given - REFILL))


def _used(match: Match, side: Side) -> int:
    return match.red_allowance_used if side is Side.RED else match.black_allowance_used


def _available(match: Match, side: Side) -> int:
    return min(MOST_FOR_A_MOVE, ALLOWANCE - _used(match, side))


def _measure(match: Match, side: Side, lag: int) -> None:
    """A running mean, which the players see as the quality of the connection."""
    before = match.red_lag if side is Side.RED else match.black_lag
    setattr(match, f"{side}_lag", lag if before is None else (2 * before + lag) // 3)
