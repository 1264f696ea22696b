"""Runs services on threads of their own.

Channels' `database_sync_to_async` shares one thread among all sockets and reconnects for each call, so one
slow query would hold up every move.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from games.fastpath import ThreadPool

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


async def run(
    service: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Returned:
    call = partial(service, *args, **kwargs)
    return await _threads().run(partial(_keeping_connection, call))


async def run_aside(
    service: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Returned:
    """For long work, which no move must queue behind."""
    call = partial(service, *args, **kwargs)
    return await _side_threads().run(partial(_releasing_connection, call))


@cache
def _side_threads() -> ThreadPool:
    return ThreadPool(2, "aside")


@cache
def _threads() -> ThreadPool:
    # SQLite has one writer, so more threads would only queue inside it.
    return ThreadPool(1 if connection.vendor == "sqlite" else 4, "database")


def _releasing_connection(call: Callable[[], Returned]) -> Returned:
    try:
        return call()
    finally:
        connection.close()


def _keeping_connection(call: Callable[[], Returned]) -> Returned:
    """The thread keeps its connection from call to call, unless that has failed."""
    try:
        return call()
    except Error:
        with suppress(Error):
            connection.close()
        raise
