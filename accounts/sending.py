"""Hands a mail to the mail server, which may take minutes to accept it, and reads its refusals."""

import asyncio
import logging
import re
import smtplib
import threading
from concurrent import futures

from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)

# What a failed send raises.
ERRORS = (OSError, ValueError)
SECONDS_IN_A_REQUEST = 8
MOST_UNDER_WAY = 50

_FOR_GOOD = {550, 551, 553, 554, 556}
# RFC 3463's codes for the sender's address and for policy, and the words of servers that give no code.
_ABOUT_THE_SITE = re.compile(r"\b5\.(1\.[78]|7\.\d+)\b|sender|relay|authenticat", re.IGNORECASE)
_STATUS = re.compile(r"[245]\.\d{1,3}\.\d{1,3}\b")

_under_way = threading.BoundedSemaphore(MOST_UNDER_WAY)


class MailServerBusyError(OSError):
    pass


async def send(message: EmailMessage) -> None:
    await asyncio.wrap_future(_start(message))


def send_in_request(message: EmailMessage) -> bool:
    """False if the mail server has yet to answer. The send then goes on after the request."""
    sending = _start(message)
    if not futures.wait([sending], SECONDS_IN_A_REQUEST).done:
        sending.add_done_callback(_log_late_failure)
        return False
    sending.result()
    return True


def describe(error: BaseException) -> str:
    """For the log. The error's own words may hold an address or a password, so only its codes are given."""
    code, words = _reply(error)
    status = _STATUS.match(words)
    return " ".join(str(part) for part in (type(error).__name__, code, status and status[0]) if part)


def is_refused_for_good(error: BaseException) -> bool:
    """True of this recipient or this mail. A refusal of the site itself ends when its owner mends it."""
    code, words = _reply(error)
    is_of_this_mail = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
    return is_of_this_mail and code in _FOR_GOOD and not _ABOUT_THE_SITE.search(words)


def _reply(error: BaseException) -> tuple[int, str]:
    """The mail server's code and words, without the addresses that it quotes."""
    words: str | bytes
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        code, words = error.smtp_code, error.smtp_error
    else:
        return 0, ""
    return code, re.sub(r"\S*@\S*", "", words.decode(errors="replace") if isinstance(words, bytes) else words)


def _start(message: EmailMessage) -> futures.Future[int]:
    """On a daemon thread, since a pool's threads would keep the server from stopping."""
    if not _under_way.acquire(blocking=False):
        raise MailServerBusyError
    sending: futures.Future[int] = futures.Future()
    sending.set_running_or_notify_cancel()
    sending.add_done_callback(lambda _: _under_way.release())

    def run() -> None:
        try:
            sending.set_result(message.send())
        except Exception as error:
            sending.set_exception(error)

    threading.Thread(target=run, name="mail", daemon=True).start()
    return sending


def _log_late_failure(sending: futures.Future[int]) -> None:
    if error := sending.exception():
        logger.error("A mail that was slow to send has failed: %s", describe(error))
