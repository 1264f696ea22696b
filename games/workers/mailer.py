"""Sends the outbox. A transport waits for its server on no thread that a move needs."""

from accounts.notifications import outbox
from games.news import items
from games.workers import database, scheduler


async def send_due() -> None:
    await scheduler.for_each(await database.run(outbox.players_due), _send_to)


async def _send_to(user_id: int) -> None:
    if not (taken := await database.run(items.take, user_id)):
        return
    batch, message = taken
    if await batch.transport.send(message):
        await database.run(outbox.settle, batch, was_sent=True)
    else:
        await database.run(outbox.retry_later, batch)
