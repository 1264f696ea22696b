"""What this server has noted about itself, by day. It waits in memory until the desk's job saves it."""

import logging
import operator
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date

from django.utils import timezone

Readings = dict[str, int]

LONG_MOVE_MS = 250
# How two values of one reading become one, whichever servers they come from.
_COMBINE: dict[str, Callable[[int, int], int]] = {
    "errors": operator.add,
    "moves": operator.add,
    "long_moves": operator.add,
    "slowest_move_ms": max,
    "slowest_reply_ms": max,
    "queued_mail": max,
    "failed_mail": max,
    "database_bytes": max,
    "file_bytes": max,
    "free_bytes": min,
}

_unsaved: defaultdict[date, Readings] = defaultdict(dict)
# Any thread may log an error, even this one while it holds the lock, from a finaliser.
_lock = threading.RLock()


class ErrorCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note({"errors": 1})


def note_move(seconds: float) -> None:
    ms = round(seconds * 1000)
    note({"moves": 1, "long_moves": int(ms > LONG_MOVE_MS), "slowest_move_ms": ms})


def note_reply(seconds: float) -> None:
    note({"slowest_reply_ms": round(seconds * 1000)})


def note(new: Mapping[str, int], day: date | None = None) -> None:
    with _lock:
        combine(_unsaved[day or timezone.now().date()], new)


def combine(readings: Readings, new: Mapping[str, int]) -> None:
    for name, value in new.items():
        readings[name] = _COMBINE[name](readings[name], value) if name in readings else value


def take() -> dict[date, Readings]:
    """Whoever cannot save them gives them back with `note`."""
    with _lock:
        taken = dict(_unsaved)
        _unsaved.clear()
    return taken
