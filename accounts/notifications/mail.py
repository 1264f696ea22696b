"""The mail that a batch becomes."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.notifications.outbox import Batch

# The link must work for as long as the mail is kept, so it has no expiry.
UNSUBSCRIBE = signing.Signer(salt="unsubscribe", sep=".")


@dataclass(frozen=True)
class Item:
    headline: str
    detail: str
    path: str


def compose(batch: Batch, items: Sequence[Item]) -> EmailMessage:
    origin = settings.SITE_URL
    unsubscribe = origin + reverse("unsubscribe", args=[UNSUBSCRIBE.sign(str(batch.user.pk))])
    context = {
        "user": batch.user,
        "items": items,
        "origin": origin,
        "unsubscribe": unsubscribe,
        "site_name": settings.SITE_NAME,
    }
    more = f", and {len(items) - 1} more" if len(items) > 1 else ""
    return EmailMessage(
        subject=f"[{settings.SITE_NAME}] {items[0].headline}{more}",
        body=render_to_string("accounts/mail/news.txt", context),
        to=[batch.address],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
