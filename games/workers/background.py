"""The server's own rounds, so that nothing needs a cron job."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.dispatch import Signal

from accounts import ladder
from games.services import deadlines
from games.workers import ai_turns, broadcast, database, searches

logger = logging.getLogger(__name__)

# Sent about once a minute, on the database thread. A receiver clears one small batch.
tidying = Signal()

_tasks: list[asyncio.Task[None]] = []


def ensure_started() -> None:
    if _tasks and not _tasks[0].done():
        return
    searches.compile_in_background()
    loop = asyncio.get_event_loop()
    _tasks[:] = [loop.create_task(_every(1, enforce_deadlines)), loop.create_task(_every(60, tidy_up))]


async def enforce_deadlines() -> None:
    for match_id in await database.run(deadlines.due):
        snapshot = await database.run(deadlines.enforce, match_id)
        if snapshot["awaits_ai"]:
            ai_turns.ensure_thinking(snapshot)
        else:
            await broadcast.publish(snapshot)


async def tidy_up() -> None:
    await database.run(ladder.demote_idle)
    await database.run(tidying.send, None)


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Exception:
            logger.exception("%s failed, and will be tried again", job.__name__)
        await asyncio.sleep(seconds)
