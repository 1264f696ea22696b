"""The one shape that news has, and what a way of sending it must do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from accounts.models import News, User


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
    """One way to reach one player. List a new one in `outbox.TRANSPORTS`."""

    def __init__(self, user: User) -> None:
        self.user = user

    @staticmethod
    @abstractmethod
    def is_set_up() -> bool: ...

    @abstractmethod
    def wanted_kinds(self) -> list[News]:
        """Empty if the player cannot be reached in this way."""

    @abstractmethod
    def compose(self, items: Sequence[NewsItem]) -> Any:
        """Called in the player's language and colours, with the most urgent item first."""

    @abstractmethod
    async def send(self, message: Any) -> bool:
        """False if it should be tried again later."""
