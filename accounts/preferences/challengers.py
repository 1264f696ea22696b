"""Whose challenges a player takes."""

from enum import Enum, auto

from accounts.models import ChallengesFrom, User
from accounts.signals import challengers_changed


class Unwelcome(Enum):
    SELF = auto()
    TAKES_NONE = auto()
    TAKES_NO_GUESTS = auto()


def why_unwelcome(user: User, challenger_id: int | None) -> Unwelcome | None:
    if user.pk == challenger_id:
        return Unwelcome.SELF
    if user.challenges_from == ChallengesFrom.NOBODY:
        return Unwelcome.TAKES_NONE
    if user.challenges_from == ChallengesFrom.ACCOUNTS and challenger_id is None:
        return Unwelcome.TAKES_NO_GUESTS
    return None


def take_from(user: User, choice: ChallengesFrom) -> None:
    user.challenges_from = choice
    user.save(update_fields=["challenges_from"])
    challengers_changed.send(User, user=user)
