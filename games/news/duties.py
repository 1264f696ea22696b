"""What waits for an account outside its games, such as a league's next round."""

from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from accounts.notifications.transport import NewsItem
from games.engine.messages import Message

# Sent with `user_id`. A receiver returns a list of `Duty`.
listing_duties = Signal()


@dataclass(frozen=True)
class Duty(NewsItem):
    subject_id: str
    # In place of the headline, on a narrow screen.
    label: Message


def duties_of(user_id: int) -> list[Duty]:
    answers: list[tuple[Any, Any]] = listing_duties.send(None, user_id=user_id)
    return [duty for _, duties in answers for duty in duties]
