import asyncio
import threading

import pytest

from games.fastpath import ThreadPool


async def test_a_call_runs_off_the_event_loop():
    pool = ThreadPool(1, "pooled")
    assert await pool.run(lambda: threading.current_thread().name) == "pooled"


async def test_an_error_reaches_the_caller_and_the_thread_goes_on():
    pool = ThreadPool(1, "pooled")
    with pytest.raises(ZeroDivisionError):
        await pool.run(lambda: 1 / 0)
    assert await pool.run(lambda: 2) == 2


async def test_a_caller_that_gives_up_causes_no_error():
    pool, release, errors = ThreadPool(1, "pooled"), threading.Event(), []
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: errors.append(context))
    waiting = asyncio.create_task(pool.run(release.wait))
    await asyncio.sleep(0)
    waiting.cancel()
    release.set()
    assert await pool.run(lambda: 2) == 2
    assert errors == []
