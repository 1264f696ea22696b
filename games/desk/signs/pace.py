"""How evenly a player spends their time. Someone who relays a program's moves takes about as long on each."""

from statistics import median_low
from typing import NamedTuple

from games.engine import Side
from games.engine.clock import TimeControl
from games.models import Match

FEWEST_MOVES = 8
# A move is even if its time is within this factor of the game's median.
_EVEN = 1.5


class Pace(NamedTuple):
    timed_moves: int = 0
    even_moves: int = 0
    median_ms: int = 0


def of(match: Match, side: Side) -> Pace:
    """Forced moves count too: a person makes them at once, and a copier still has to enter them."""
    times = thinking_times(match, side)
    if len(times) < FEWEST_MOVES:
        return Pace()
    median = median_low(times)
    return Pace(len(times), sum(median / _EVEN <= time <= median * _EVEN for time in times), median)


def thinking_times(match: Match, side: Side) -> list[int]:
    """In milliseconds, without the side's first and last moves. Only a live game with a clock has any."""
    if not (banked := list(map(int, match.clock_history.split()))):
        return []
    increment = 1000 * TimeControl.parse(match.time_control).increment
    # The history ends with the last move, and the clock stood still for each side's first.
    last = len(banked) - (2 if match.state.turn is side else 1)
    return [max(0, banked[at - 2] + increment - banked[at]) for at in reversed(range(last, 3, -2))]
