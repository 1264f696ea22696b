"""The bounded pool that the AI thinks on. The kernels release the GIL, so threads are enough."""

import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from games.ai.analysis import warm_up

Returned = TypeVar("Returned")


def _give_way() -> None:
    # Only Linux gives each thread a priority of its own.
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)


# Two lanes, so that a search of a millisecond never queues behind those of a second.
_quick = ThreadPoolExecutor(1, thread_name_prefix="quick-search")
_deep = ThreadPoolExecutor(
    min(4, os.cpu_count() or 1), thread_name_prefix="deep-search", initializer=_give_way
)


def compile_in_background() -> None:
    _quick.submit(warm_up)


async def run(search: Callable[[], Returned], *, quick: bool = False) -> Returned:
    return await asyncio.get_running_loop().run_in_executor(_quick if quick else _deep, search)
