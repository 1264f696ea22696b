"""The one shape that news has, and what a way of sending it must do."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.utils import translation

from accounts.identity.visitors import Visitor
from accounts.models import News, User
from accounts.preferences import reader


@dataclass(frozen=True)
class NewsItem:
    """The headline and each detail are a message, a code with its arguments, which `str` puts into words."""

    kind: News
    headline: object
    details: Sequence[object]
    url: str

    @property
    def detail(self) -> str:
        return " ".join(str(sentence) for sentence in self.details if sentence)


class Transport(ABC):
    """One way to reach one visitor. List a new one in `outbox.TRANSPORTS`."""

    name: ClassVar[str]
    # Time for the player to see it on the site, and for other news to join it.
    delay = timedelta(minutes=1)
    # Between two messages to one player.
    gap = timedelta(minutes=10)
    # Longer than a send can take. For this long, no second sender is given the same player's news.
    sending = timedelta(minutes=20)
    give_up_after = timedelta(days=14)
    # Whether it is quick enough for the news of a live game.
    is_instant = False
    # How many players one server sends to at a time.
    parallel_sends = 1

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.user = User.objects.filter(pk=visitor.user_id).first() if visitor.user_id else None

    @staticmethod
    @abstractmethod
    def may_reach(visitors: Collection[Visitor]) -> Collection[Visitor]:
        """Those for whom news is worth storing. It is asked inside the transaction that makes the news."""

    @abstractmethod
    def wanted_kinds(self) -> list[News]:
        """Empty if the player cannot be reached in this way."""

    @property
    def guests_language(self) -> str:
        return settings.LANGUAGE_CODE

    def writing(self) -> AbstractContextManager[None]:
        return reader.writing_to(self.user) if self.user else translation.override(self.guests_language)

    @abstractmethod
    def compose(self, items: Sequence[NewsItem]) -> Any:
        """Called in the player's language and colours, with the most urgent item first."""

    @abstractmethod
    async def send(self, message: Any) -> bool:
        """False if it should be tried again later."""

    def after_send(self) -> None:  # noqa: B027
        """For what `send` has learnt, and could not store from the event loop."""
