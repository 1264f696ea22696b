"""The server's own rounds, so that nothing needs a cron job."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from django.db import connection
from django.dispatch import Signal

from accounts import ladder
from games.errors import RefusedError
from games.services import deadlines, presence, pulse, store
from games.services.tidying import clear_away
from games.workers import ai_turns, broadcast, database, doorman, searches

logger = logging.getLogger(__name__)

# Sent about once a minute, on the database thread. A receiver clears one small batch.
tidying = Signal()

_tasks: list[asyncio.Task[None]] = []


def ensure_started() -> None:
    if _tasks and not _tasks[0].done():
        return
    searches.compile_in_background()
    rounds = [(pulse.INTERVAL.total_seconds(), beat), (0.25, enforce_deadlines), (2, catch_up), (60, tidy_up)]
    if get_channel_layer():
        rounds.append((1, relay))
    _tasks[:] = [asyncio.get_event_loop().create_task(_every(*each)) for each in rounds]


def stop() -> None:
    for task in _tasks:
        task.cancel()


async def beat() -> None:
    await database.run(pulse.beat)
    for socket in await database.run(presence.stranded_sockets):
        await doorman.see_out(socket)
    await doorman.put_right()


async def enforce_deadlines() -> None:
    for match_id in await database.run(deadlines.due):
        try:
            snapshot = await database.run(deadlines.enforce, match_id)
        except RefusedError:
            continue
        if snapshot["awaits_ai"]:
            ai_turns.ensure_thinking(snapshot)
        else:
            await broadcast.publish(snapshot)


async def catch_up() -> None:
    """Sends what no broadcast brought: its server died, Redis was down, or an outage was credited."""
    may_have_company = get_channel_layer() or connection.vendor != "sqlite"
    if not (may_have_company or pulse.this_server.credited_outage):
        return
    pulse.this_server.credited_outage = False
    versions = await database.run(store.versions, list(broadcast.tables))
    for match_id, version in versions.items():
        if any(listener.version_sent < version for listener in broadcast.tables.get(match_id, ())):
            snapshot = await database.run(store.snapshot, match_id)
            await broadcast.deliver({"type": "snapshot", "match_id": match_id, "snapshot": snapshot})
            await broadcast.subscribe(match_id)  # In case Redis was down when its first socket opened.


async def relay() -> None:
    if layer := get_channel_layer():
        await broadcast.relay_from(layer)


async def tidy_up() -> None:
    await database.run(ladder.demote_idle)
    await database.run(clear_away)
    await database.run(tidying.send, None)


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    is_failing = False
    while True:
        try:
            await job()
        except Exception as error:
            # Once for each spell of trouble, or an outage would fill the log.
            if not is_failing:
                is_bug = not isinstance(error, DatabaseError) and job is not relay
                logger.error("%s failed, and will be tried again: %r", job.__name__, error, exc_info=is_bug)
            is_failing = True
        else:
            if is_failing:
                logger.warning("%s works again", job.__name__)
            is_failing = False
        await asyncio.sleep(seconds)
