"""News by mail."""

import logging
from collections.abc import Collection, Sequence

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import ngettext

from accounts import sending
from accounts.identity.visitors import Visitor
from accounts.models import MAILED_NEWS, News, User
from accounts.notifications.transport import NewsItem, Transport

logger = logging.getLogger(__name__)

# The link must work for as long as the mail is kept, so it has no expiry.
UNSUBSCRIBE = signing.Signer(salt="unsubscribe", sep=".")


class Mail(Transport):
    name = "mail"

    @staticmethod
    def may_reach(visitors: Collection[Visitor]) -> Collection[Visitor]:
        return [visitor for visitor in visitors if visitor.user_id and settings.MAIL_IS_SET_UP]

    def wanted_kinds(self) -> list[News]:
        if not (settings.MAIL_IS_SET_UP and self.user and confirmed_address(self.user)):
            return []
        return [kind for kind in MAILED_NEWS if getattr(self.user, kind.switch)]

    def compose(self, items: Sequence[NewsItem]) -> EmailMessage:
        assert self.user
        origin, subject = settings.SITE_URL, items[0].headline
        unsubscribe = origin + reverse("unsubscribe", args=[UNSUBSCRIBE.sign(str(self.user.pk))])
        context = {
            "user": self.user,
            "items": items,
            "origin": origin,
            "choices": f"{origin}{reverse('account')}#mail",
            "unsubscribe": unsubscribe,
            "site_name": settings.SITE_NAME,
        }
        if more := len(items) - 1:
            words = ngettext("{headline}, and {count} more", "{headline}, and {count} more", more)
            subject = words.format(headline=subject, count=more)
        return EmailMessage(
            subject=f"[{settings.SITE_NAME}] {subject}",
            body=render_to_string("accounts/mail/news.txt", context),
            to=[self.user.email],
            headers={
                "List-Unsubscribe": f"<{unsubscribe}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
                "Auto-Submitted": "auto-generated",
            },
        )

    async def send(self, message: EmailMessage) -> bool:
        try:
            await sending.send(message)
        except sending.ERRORS as error:
            cause = sending.describe(error)
            logger.error("Could not mail account %s about its games: %s", self.visitor.user_id, cause)
            return sending.is_refused_for_good(error)
        return True


def confirmed_address(user: User) -> str:
    is_confirmed = EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True).exists()
    return user.email if is_confirmed else ""
