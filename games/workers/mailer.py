"""Sends the outbox. It talks to the mail server on a thread that no move ever waits for."""

import asyncio
import logging
from smtplib import SMTPRecipientsRefused

from accounts.notifications import outbox
from games.services import mail_items
from games.workers import database, scheduler

logger = logging.getLogger(__name__)


async def send_due() -> None:
    await scheduler.for_each(await database.run(outbox.players_due), _send_to)


async def _send_to(user_id: int) -> None:
    if not (taken := await database.run(mail_items.take_mail, user_id)):
        return
    batch, message = taken
    try:
        await asyncio.to_thread(message.send)
    except (OSError, ValueError) as error:
        # The error's own words may hold an address or a password.
        logger.error("Could not mail account %s about its games: %s", user_id, type(error).__name__)
        if not _is_refused_for_good(error):
            await database.run(outbox.retry_later, batch)
            return
    await database.run(outbox.settle, batch, was_mailed=True)


def _is_refused_for_good(error: Exception) -> bool:
    """The mail server knows that there is no such mailbox."""
    refused = error.recipients.values() if isinstance(error, SMTPRecipientsRefused) else ()
    return any(code in (550, 551, 553) for code, _ in refused)
