"""Whose challenges a player takes."""

from enum import Enum, auto

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import ChallengesFrom, User
from accounts.signals import challengers_changed

MOST_BLOCKS = 200


class Unwelcome(Enum):
    SELF = auto()
    TAKES_NONE = auto()
    TAKES_NO_GUESTS = auto()


def why_unwelcome(user: User, challenger_id: int | None) -> Unwelcome | None:
    """Someone who is blocked gets the same answer as everyone would if the player took no challenges."""
    if user.pk == challenger_id:
        return Unwelcome.SELF
    if user.challenges_from == ChallengesFrom.NOBODY or has_blocked(user, challenger_id):
        return Unwelcome.TAKES_NONE
    if user.challenges_from == ChallengesFrom.ACCOUNTS and challenger_id is None:
        return Unwelcome.TAKES_NO_GUESTS
    return None


def has_blocked(user: User, other_id: int | None) -> bool:
    return other_id is not None and user.blocks.filter(blocked_id=other_id).exists()


def block(user: User, other: User) -> None:
    if other == user:
        raise ValidationError(_("You cannot refuse your own challenges."))
    if user.blocks.exclude(blocked=other).count() >= MOST_BLOCKS:
        too_many = _(
            "You can refuse at most {count} players. Allow one again, or take challenges from nobody."
        )
        raise ValidationError(too_many.format(count=MOST_BLOCKS))
    user.blocks.get_or_create(blocked=other)
    challengers_changed.send(User, user=user)


def take_from(user: User, choice: ChallengesFrom) -> None:
    user.challenges_from = choice
    user.save(update_fields=["challenges_from"])
    challengers_changed.send(User, user=user)
