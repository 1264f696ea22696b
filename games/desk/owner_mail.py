"""Mail to the site's owner. What it tells of is on the desk too, so a failure is only logged."""

import logging
from collections.abc import Sequence

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.urls import reverse

from accounts import sending

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_REPORT_MAILS = 6 * 60 * 60


def send(subject: str, body: str, reply_to: Sequence[str] = ()) -> None:
    if not (settings.MAIL_IS_SET_UP and settings.OWNER_EMAIL):
        return
    mail = EmailMessage(
        f"[{settings.SITE_NAME}] {subject}", body, to=[settings.OWNER_EMAIL], reply_to=reply_to
    )
    try:
        sending.send_in_request(mail)
    except sending.ERRORS as error:
        logger.error("%s is stored, but could not be mailed: %s", subject, sending.describe(error))


def about_reports() -> None:
    if cache.add("report-mail", True, _SECONDS_BETWEEN_REPORT_MAILS):
        send("A report", f"A report waits for you at {settings.SITE_URL}{reverse('desk')}\n")
