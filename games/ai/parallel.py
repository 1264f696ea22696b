"""Helper threads, which search the same position as the main one and share its transposition table.

A thread puts off a move that another is searching, so they divide the tree between them. The method is
known as ABDADA. Only the main thread's result is used, so a helper may stop at any moment.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

MOST_THREADS = 64

_at_work: dict[threading.Thread, Any] = {}


def cores() -> int:
    """Those that this process may use. Only Linux can say which they are."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MOST_THREADS)


def give_way() -> None:
    """Stops every helper at once. Their searches go on with one thread."""
    for work in list(_at_work.values()):
        work["stop"] = 1


@contextmanager
def helpers(workspaces: list[Any], search: Callable[[Any], None]) -> Iterator[None]:
    """Runs the search in each of these workspaces, until the block ends."""
    started = {}
    try:
        for work in workspaces:
            thread = threading.Thread(target=search, args=(work,), name="search-helper", daemon=True)
            thread.start()
            started[thread] = _at_work[thread] = work
        yield
    finally:
        for work in started.values():
            work["stop"] = 1
        for thread in started:
            thread.join()
            del _at_work[thread]
