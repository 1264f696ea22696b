"""Sends the outbox. A transport waits for its server on no thread that a move needs."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from accounts.identity.visitors import Visitor
from accounts.notifications import outbox
from accounts.notifications.transport import Transport
from games.news import items
from games.workers import database, scheduler


def job_for(transport: type[Transport]) -> Callable[[], Awaitable[None]]:
    """Each has its own, so that a slow mail server holds up no push."""

    async def send() -> None:
        await send_due(transport)

    send.__name__ = f"send_{transport.name}"
    return send


async def send_due(transport: type[Transport]) -> None:
    due, count = await database.run(outbox.players_due, transport), transport.parallel_sends
    shares = [scheduler.for_each(due[first::count], partial(_send, transport)) for first in range(count)]
    await asyncio.gather(*shares)


async def _send(transport: type[Transport], visitor: Visitor) -> None:
    if not (taken := await database.run(items.take, transport, visitor)):
        return
    batch, message = taken
    if await batch.transport.send(message):
        await database.run(outbox.settle, batch, was_sent=True)
    else:
        await database.run(outbox.retry_later, batch)
    await database.run(batch.transport.after_send)
