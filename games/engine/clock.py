"""A game's clock. It reads no time of its own: every question comes with `now`."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from games.engine.board import Side
from games.engine.errors import ClockError
from games.engine.messages import Sentence, gettext_noop, ngettext_noop

LEAST_MINUTES, MOST_MINUTES = 0.25, 180
MOST_INCREMENT = 180
MOST_DAYS = 14
_MILLISECOND = timedelta(milliseconds=1)


class ClockFault(Sentence):
    NOT_A_CLOCK = gettext_noop("A clock is minutes+seconds, like 5+3, or days a move, like 3d.")
    MINUTES = ngettext_noop(
        "A clock has from {least} to {count} minute.", "A clock has from {least} to {count} minutes."
    )
    INCREMENT = ngettext_noop(
        "A clock adds at most {count} second a move.", "A clock adds at most {count} seconds a move."
    )
    DAYS = ngettext_noop(
        "A slow game has from 1 to {count} whole day a move, like 3d.",
        "A slow game has from 1 to {count} whole days a move, like 3d.",
    )


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Minutes for the game, and seconds added after each move."""

    minutes: float
    increment: int

    def __str__(self) -> str:
        return f"{self.minutes:g}+{self.increment}"

    @classmethod
    @lru_cache(64)
    def parse(cls, text: str) -> "TimeControl":
        # A plus in a query string arrives as a space.
        found = re.fullmatch(
            r"([0-9]{1,6}(?:[.,][0-9]{1,3})?|[.,][0-9]{1,3})(?: *\+ *| +)([0-9]{1,6})", text.strip()
        )
        if not found:
            raise ClockError(ClockFault.NOT_A_CLOCK())
        minutes, increment = float(found[1].replace(",", ".")), int(found[2])
        if not LEAST_MINUTES <= minutes <= MOST_MINUTES:
            raise ClockError(ClockFault.MINUTES(least=LEAST_MINUTES, count=MOST_MINUTES))
        if increment > MOST_INCREMENT:
            raise ClockError(ClockFault.INCREMENT(count=MOST_INCREMENT))
        return cls(minutes, increment)

    def new_clock(self) -> "Clock":
        milliseconds = round(self.minutes * 60_000)
        return Clock(milliseconds, milliseconds)


@dataclass(frozen=True, slots=True)
class Days:
    """The time for each move of a slow game. What is not used is not saved up."""

    days: int

    def __str__(self) -> str:
        return f"{self.days}d"

    def new_clock(self) -> "Clock":
        milliseconds = timedelta(days=self.days) // _MILLISECOND
        return Clock(milliseconds, milliseconds)


def read_time_control(text: str) -> TimeControl | Days:
    # Also the first letter of the French, the Italian and the Russian for a day.
    found = re.fullmatch(r"([-0-9.,]{1,9}) *(?:d(?:ays?)?|[jgд])", text.strip().lower())
    if not found:
        return TimeControl.parse(text)
    if not (found[1].isdigit() and 1 <= int(found[1]) <= MOST_DAYS):
        raise ClockError(ClockFault.DAYS(count=MOST_DAYS))
    return Days(int(found[1]))


@dataclass(frozen=True, slots=True)
class Clock:
    """Each side's milliseconds as of `since`, from when the time of `running` is passing."""

    red: int
    black: int
    running: Side | None = None
    since: datetime | None = None

    def remaining(self, side: Side, now: datetime) -> int:
        banked = self.red if side is Side.RED else self.black
        if side is not self.running or self.since is None:
            return banked
        # `since` lies ahead after an outage, or if another server's time does.
        return max(0, banked - max(0, (now - self.since) // _MILLISECOND))

    @property
    def falls_at(self) -> datetime | None:
        if self.running is None or self.since is None:
            return None
        return self.since + self.remaining(self.running, self.since) * _MILLISECOND

    def stopped(self, now: datetime, increment: int = 0) -> "Clock":
        """`increment`, in seconds, goes to the side whose time was running."""
        left = {side: self.remaining(side, now) for side in Side}
        if self.running:
            left[self.running] += 1000 * increment
        return Clock(left[Side.RED], left[Side.BLACK])

    def started(self, side: Side, now: datetime) -> "Clock":
        banked = self.stopped(now) if self.running else self
        return Clock(banked.red, banked.black, side, now)
