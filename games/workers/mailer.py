"""Sends the outbox. It talks to the mail server on a thread that no move ever waits for."""

import logging

from accounts.notifications import outbox, sending
from games.news import mail_items
from games.workers import database, scheduler

logger = logging.getLogger(__name__)


async def send_due() -> None:
    await scheduler.for_each(await database.run(outbox.players_due), _send_to)


async def _send_to(user_id: int) -> None:
    if not (taken := await database.run(mail_items.take_mail, user_id)):
        return
    batch, message = taken
    try:
        await sending.send(message)
    except sending.ERRORS as error:
        logger.error("Could not mail account %s about its games: %s", user_id, sending.describe(error))
        if not sending.is_refused_for_good(error):
            await database.run(outbox.retry_later, batch)
            return
    await database.run(outbox.settle, batch, was_mailed=True)
