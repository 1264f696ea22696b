"""The bounded pools that the AI thinks on. The kernels release the GIL, so threads are enough."""

import asyncio
import contextlib
import itertools
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from functools import partial
from queue import PriorityQueue
from typing import Any, TypeVar

from games.ai import analysis, compiling, parallel
from games.ai.builds import BUILDS, Build, NotCompiledError, build_of, without_compiling
from games.engine.rulesets import DEFAULT_RULESET
from games.play import ai_health
from games.play.refusals import Denied

Returned = TypeVar("Returned")
_Entry = tuple[Any, ...]

# Hints, reviews and analysis. A game's own moves are never refused: the limit on games bounds them.
MOST_OPTIONAL_SEARCHES = 100
MOST_FOR_ONE_ASKER = 4


class Urgency(IntEnum):
    MOVE = 0
    HINT = 1
    STUDY = 2


class SearchPool:
    """Threads that take the most urgent search first, and among equals, the asker who has fewest waiting."""

    def __init__(self, threads: int, niceness: int) -> None:
        self._unstarted, self._niceness = threads, niceness
        self._queue: PriorityQueue[_Entry] = PriorityQueue()
        self._waiting: Counter[str] = Counter()
        self._arrivals = itertools.count()
        self._lock = threading.Lock()

    def submit(self, search: Callable[[], Returned], urgency: Urgency, asker: str) -> Future[Returned]:
        future: Future[Returned] = Future()
        with self._lock:
            crowded = (
                self._waiting[asker] >= MOST_FOR_ONE_ASKER or self._waiting.total() >= MOST_OPTIONAL_SEARCHES
            )
            if crowded and urgency is not Urgency.MOVE:
                raise Denied.AI_IS_BUSY.error()
            self._queue.put((urgency, self._waiting[asker], next(self._arrivals), asker, search, future))
            self._waiting[asker] += 1
            if self._unstarted:
                self._unstarted -= 1
                threading.Thread(target=self._work, name="search", daemon=True).start()
        return future

    def is_idle(self) -> bool:
        return not self._waiting

    def load(self) -> int:
        """The searches that are queued or running."""
        with self._lock:
            return self._waiting.total()

    def _work(self) -> None:
        # Only Linux gives each thread a priority of its own.
        if sys.platform == "linux":
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), self._niceness)
        while True:
            self._run(self._queue.get())

    def _run(self, entry: _Entry) -> None:
        *_, asker, search, future = entry
        try:
            if future.running() or future.set_running_or_notify_cancel():
                future.set_result(search())
        except NotCompiledError as missing:
            # It keeps its place, and the thread goes on to the others meanwhile.
            _compile(missing).add_done_callback(partial(self._resume, entry))
            return
        except Exception as error:
            future.set_exception(error)
        with self._lock:
            self._waiting -= Counter([asker])

    def _resume(self, entry: _Entry, compiled: Future[Any]) -> None:
        *place, search, future = entry
        # A compile that failed raises its error in the search's stead.
        self._queue.put((*place, compiled.result if compiled.exception() else search, future))


# No more, since a container may see all of a machine's cores and be allowed the time of a few.
_CORES = min(4, parallel.cores())
# Two pools, so that a search of a millisecond never queues behind those of a second.
# Any nicer, and the deep pool would stand still on a machine that is busy with other work.
_quick = SearchPool(threads=1, niceness=0)
_deep = SearchPool(threads=_CORES, niceness=5)
# For work that nobody waits for. It has its own thread, so that no search queues behind it.
_spare = SearchPool(threads=1, niceness=5)
# One for each build, so that none waits for another's compile.
_compilers = {build: SearchPool(threads=1, niceness=0) for build in BUILDS}
# It is compiled in the server itself, which on a first start is the quickest way to the first move.
_FIRST_BUILD = build_of(DEFAULT_RULESET)


def compile_in_background() -> Future[None]:
    """Loads the first build. The others then go into the cache, and use no memory until they are played."""

    def fill_cache(first: Future[None]) -> None:
        if not first.exception():
            threading.Thread(target=_fill_cache, name="kernel-cache", daemon=True).start()

    first = _submit_compile(_FIRST_BUILD, analysis.try_a_search)
    first.add_done_callback(fill_cache)
    return first


def _fill_cache() -> None:
    compiling.load(_FIRST_BUILD)  # What only an ending needs, and the first move did not wait for.
    for build in BUILDS:
        if build != _FIRST_BUILD:
            compiling.fill_cache(build, in_background=True)


def _compile(missing: NotCompiledError) -> Future[None]:
    def load() -> None:
        if missing.build != _FIRST_BUILD:
            compiling.fill_cache(missing.build)
        missing.load()

    return _submit_compile(missing.build, load)


def _submit_compile(build: Build, job: Callable[[], None]) -> Future[None]:
    return _compilers[build].submit(partial(ai_health.watched, job), Urgency.MOVE, "")


def submit(
    search: Callable[[], Returned], urgency: Urgency, asker: str, *, quick: bool = False
) -> Future[Returned]:
    """The result is an `ai_health.UnavailableError` if the AI is down or the search fails."""
    watched = partial(ai_health.watched, partial(without_compiling, search))
    submitted = (_quick if quick else _deep).submit(watched, urgency, asker)
    parallel.give_way()
    return submitted


def threads_to_use() -> int:
    """For a search that is running: its own, and one for each idle core. Any new search takes those back."""
    return max(1, _CORES + 1 - _quick.load() - _deep.load())


async def run(
    search: Callable[[], Returned], urgency: Urgency, asker: str, *, quick: bool = False
) -> Returned:
    return await asyncio.wrap_future(submit(search, urgency, asker, quick=quick))


def is_idle() -> bool:
    """No search that someone waits for is queued or running, and no build is being loaded."""
    return all(pool.is_idle() for pool in (_quick, _deep, *_compilers.values()))


async def run_in_spare_time(search: Callable[[], Returned]) -> Returned:
    """For a short search, begun while `is_idle`."""
    watched = partial(ai_health.watched, partial(without_compiling, search))
    return await asyncio.wrap_future(_spare.submit(watched, Urgency.STUDY, ""))
