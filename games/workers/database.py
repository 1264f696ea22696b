"""Runs services on threads of their own.

Channels' `database_sync_to_async` shares one thread among all sockets and reconnects for each call, so one
slow query would hold up every move.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

# SQLite has one writer, so more threads would only queue inside it.
HAS_MANY_WRITERS = connection.vendor != "sqlite"
_threads = ThreadPoolExecutor(4 if HAS_MANY_WRITERS else 1, "database")
_side_threads = ThreadPoolExecutor(2, "aside")
_pages_thread = ThreadPoolExecutor(1, "open-pages")


async def run(
    service: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Returned:
    return await asyncio.get_running_loop().run_in_executor(_threads, call, partial(service, *args, **kwargs))


def start(work: Callable[[], None]) -> None:
    """On the same threads, for work that hands over its own results."""
    _threads.submit(work)


async def run_for_pages(service: Callable[[], Returned]) -> Returned:
    """For every page's socket. After a restart thousands come at once, and no move may wait for them."""
    return await asyncio.get_running_loop().run_in_executor(_pages_thread, call, service)


def call(service: Callable[[], Returned]) -> Returned:
    """The thread keeps its connection from call to call, unless that has failed."""
    try:
        return service()
    except Error:
        with suppress(Error):
            connection.close()
        raise


async def run_aside(
    service: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Returned:
    """For long work, which no move must queue behind."""

    def and_close() -> Returned:
        with closing(connection):
            return service(*args, **kwargs)

    return await asyncio.get_running_loop().run_in_executor(_side_threads, and_close)
