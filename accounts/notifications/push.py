"""News by web push, for guests too."""

import asyncio
import json
import logging
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import ngettext

from accounts.identity.visitors import Visitor, any_of
from accounts.models import News, PushSubscription
from accounts.notifications import push_services
from accounts.notifications.push_services import Answer
from accounts.notifications.transport import NewsItem, Transport

logger = logging.getLogger(__name__)

_SENDERS = 8
_threads = ThreadPoolExecutor(_SENDERS, "push")
# A phone shows no more, and a service takes only 4 KB.
_MOST_CHARACTERS = 200


class Payload(NamedTuple):
    """What static/js/offline/service-worker.js shows."""

    title: str
    body: str
    url: str


class Push(Transport):
    name = "push"
    delay = timedelta(seconds=3)
    gap = timedelta(seconds=5)
    sending = timedelta(minutes=3)
    give_up_after = timedelta(days=1)
    is_instant = True
    parallel_sends = _SENDERS

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self.subscriptions = list(PushSubscription.objects.filter(**visitor.as_owner).order_by("-created_at"))
        self.key = push_services.site_key()
        self.gone: list[int] = []

    @staticmethod
    def may_reach(visitors: Collection[Visitor]) -> Collection[Visitor]:
        found = PushSubscription.objects.filter(any_of(visitors)).values_list("user_id", "guest")
        return [Visitor(*owner) for owner in found]

    def wanted_kinds(self) -> list[News]:
        return list(News) if self.subscriptions else []

    @property
    def guests_language(self) -> str:
        return self.subscriptions[0].language

    def compose(self, items: Sequence[NewsItem]) -> Payload:
        first = items[0]
        title = str(first.headline)
        if more := len(items) - 1:
            words = ngettext("{headline}, and {count} more", "{headline}, and {count} more", more)
            title = words.format(headline=title, count=more)
        return Payload(title[:_MOST_CHARACTERS], first.detail[:_MOST_CHARACTERS], first.url)

    async def send(self, message: Payload) -> bool:
        """It is tried again only if no browser has it, or one would show it twice."""
        text, seconds = (
            json.dumps(message._asdict(), ensure_ascii=False),
            int(self.give_up_after.total_seconds()),
        )
        answers = []
        for subscription in self.subscriptions:
            sending = _threads.submit(push_services.send, subscription, text, self.key, seconds)
            answers.append(answer := await asyncio.wrap_future(sending))
            if answer is Answer.GONE:
                self.gone.append(subscription.pk)
            elif answer is not Answer.TAKEN:
                logger.warning("A push service did not take a message for %s: %s", subscription, answer.name)
        return Answer.TAKEN in answers or Answer.TRY_LATER not in answers

    def after_send(self) -> None:
        if self.gone:
            PushSubscription.objects.filter(pk__in=self.gone).delete()
