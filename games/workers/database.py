"""Runs services on threads of their own, so that no slow page or query elsewhere holds up a move."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

Job = tuple[Callable[[], Any], asyncio.Future[Any]]


async def run(
    service: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Returned:
    answer: asyncio.Future[Returned] = asyncio.get_running_loop().create_future()
    _jobs().put((partial(service, *args, **kwargs), answer))
    return await answer


@cache
def _jobs() -> SimpleQueue[Job]:
    """A plain queue: an executor would add locks and a second future to every move."""
    jobs: SimpleQueue[Job] = SimpleQueue()
    # SQLite has one writer, so more threads would only queue inside it.
    for _ in range(1 if connection.vendor == "sqlite" else 4):
        threading.Thread(target=_work, args=[jobs], name="database", daemon=True).start()
    return jobs


def _work(jobs: SimpleQueue[Job]) -> None:
    """The thread keeps its connection, unless that has failed."""
    while True:
        call, answer = jobs.get()
        try:
            settle = partial(answer.set_result, call())
        except Exception as error:
            settle = partial(answer.set_exception, error)
            if isinstance(error, Error):
                with suppress(Error):
                    connection.close()
        with suppress(RuntimeError):  # The loop has closed.
            answer.get_loop().call_soon_threadsafe(_unless_cancelled, answer, settle)


def _unless_cancelled(answer: asyncio.Future[Any], settle: Callable[[], None]) -> None:
    if not answer.cancelled():
        settle()
