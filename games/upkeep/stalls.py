"""The times when this server was too busy to take a move. A running clock gets them back.

An outage changes every game at once. Doing that for a stall would cause the next one, so each game is
credited only when its clock is next read.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

TICK_SECONDS = 0.1
SHORTEST_SECONDS = 0.25
_KEPT = 50

# Its start and its end, as Unix times.
Stall = Sequence[float]


class Log(NamedTuple):
    """Replaced whole, since other threads read it."""

    stalls: tuple[Stall, ...] = ()
    last_tick: float | None = None


log = Log()


def tick() -> None:
    """A job. It waits for the event loop and for a database thread, as a move does."""
    global log
    now = timezone.now().timestamp()
    log = Log(_up_to(now)[-_KEPT:], now)


def recent() -> tuple[Stall, ...]:
    """Oldest first. A move may be handled before the tick, so this includes a stall that is just ending."""
    return _up_to(timezone.now().timestamp())


def total_since(moment: datetime, stalls: Sequence[Stall]) -> timedelta:
    since, seconds = moment.timestamp(), 0.0
    for began, ended in reversed(stalls):
        if ended <= since:
            break
        seconds += ended - max(began, since)
    return timedelta(seconds=seconds)


def _up_to(now: float) -> tuple[Stall, ...]:
    stalls, last_tick = log
    if last_tick is None or now - last_tick < TICK_SECONDS + SHORTEST_SECONDS:
        return stalls
    return (*stalls, (last_tick + TICK_SECONDS, now))
