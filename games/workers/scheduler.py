"""The registry of periodic jobs, and the loop that runs them, so that the site needs no cron.

An app adds a job by decorating a function with `every` in its `jobs` module. Each server runs every job,
each in a task of its own, so a job that fails or waits holds up no other.
"""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from django.db import Error as DatabaseError

from games.workers import broadcast, database, searches

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[[], Any])
Row = TypeVar("Row")


class Job(NamedTuple):
    function: Callable[[], Any]
    seconds: float
    first_after: float = 0

    async def run_for_ever(self) -> None:
        """Logs only the first of a run of failures, or an outage would fill the log."""
        function, name, is_failing = self.function, self.function.__name__, False
        await asyncio.sleep(self.first_after)
        while True:
            try:
                await (function() if inspect.iscoroutinefunction(function) else database.run(function))
            except Exception as error:
                if not is_failing:
                    is_bug = not isinstance(error, DatabaseError)
                    logger.error("%s failed, and will be tried again: %r", name, error, exc_info=is_bug)
                is_failing = True
            else:
                if is_failing:
                    logger.warning("%s works again", name)
                is_failing = False
            await asyncio.sleep(self.seconds)


registry: list[Job] = []
_tasks: list[asyncio.Task[None]] = []


def every(*, seconds: float, first_after: float = 0) -> Callable[[Function], Function]:
    """Register a job. A plain function runs on a database thread, and an async one on the event loop."""

    def register(function: Function) -> Function:
        registry.append(Job(function, seconds, first_after))
        return function

    return register


async def for_each(rows: Iterable[Row], handle: Callable[[Row], Awaitable[None]]) -> None:
    """A row that fails does not stop the rest. The first failure is raised at the end, for the log."""
    failures = []
    for row in rows:
        try:
            await handle(row)
        except Exception as error:
            failures.append(error)
    if failures:
        raise failures[0]


def ensure_started() -> None:
    if _tasks and not _tasks[0].done():
        return
    searches.compile_in_background()
    loop = asyncio.get_event_loop()
    loop.call_soon(broadcast.use_running_loop)
    _tasks[:] = [loop.create_task(job.run_for_ever()) for job in registry]


def stop() -> None:
    for task in _tasks:
        task.cancel()
