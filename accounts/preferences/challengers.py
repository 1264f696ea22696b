"""Whose challenges a player takes."""

from django.core.exceptions import ValidationError

from accounts.identity.visitors import Visitor
from accounts.models import ChallengesFrom, User
from accounts.signals import challengers_changed

MOST_BLOCKS = 200


def refusal(user: User, challenger: Visitor) -> str | None:
    """Someone who is blocked gets the same answer as everyone would if the player took no challenges."""
    if user.pk == challenger.user_id:
        return "You cannot challenge yourself. Choose another player."
    if user.challenges_from == ChallengesFrom.NOBODY or has_blocked(user, challenger.user_id):
        return f"“{user.username}” is not taking challenges."
    if user.challenges_from == ChallengesFrom.ACCOUNTS and challenger.user_id is None:
        return f"“{user.username}” takes no challenges from guests. Sign in first."
    return None


def has_blocked(user: User, other_id: int | None) -> bool:
    return other_id is not None and user.blocks.filter(blocked_id=other_id).exists()


def block(user: User, other: User) -> None:
    if other == user:
        raise ValidationError("You cannot refuse your own challenges.")
    if user.blocks.exclude(blocked=other).count() >= MOST_BLOCKS:
        raise ValidationError(
            f"You can refuse at most {MOST_BLOCKS} players. Allow one again, or take challenges from nobody."
        )
    user.blocks.get_or_create(blocked=other)
    challengers_changed.send(User, user=user)


def take_from(user: User, choice: ChallengesFrom) -> None:
    user.challenges_from = choice
    user.save(update_fields=["challenges_from"])
    challengers_changed.send(User, user=user)
