"""Runs services on a thread of their own, so that no slow page or query elsewhere holds up a move."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_executor = ThreadPoolExecutor(1, thread_name_prefix="database")


async def run(
    service: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Returned:
    call = partial(service, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_executor, _guarded, call)


def _guarded(call: Callable[[], Returned]) -> Returned:
    """The thread keeps its connection, unless that has failed."""
    try:
        return call()
    except Error:
        connection.close()
        raise
