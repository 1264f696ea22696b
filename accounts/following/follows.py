"""Following is private: nobody is told, and nobody else sees the list."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from accounts.models import Follow, User
from accounts.ratings import ladder

MOST_FOLLOWED = 200


@transaction.atomic
def follow(user: User, other: User) -> None:
    if other == user:
        raise ValidationError(_("You cannot follow yourself."))
    if blocks.known_to(Visitor(user.pk), Visitor(other.pk)):
        raise ValidationError(_("You have blocked “{name}”. Unblock them first.").format(name=other))
    ladder.lock_players([user.pk])
    if user.follows.exclude(followed=other).count() >= MOST_FOLLOWED:
        too_many = _("You can follow at most {count} players. Unfollow one first.")
        raise ValidationError(too_many.format(count=MOST_FOLLOWED))
    Follow.objects.bulk_create([Follow(user=user, followed=other)], ignore_conflicts=True)


def unfollow(visitor: Visitor, other: Visitor) -> None:
    if visitor.user_id and other.user_id:
        Follow.objects.filter(user_id=visitor.user_id, followed_id=other.user_id).delete()


def is_following(visitor: Visitor, other: User) -> bool:
    return (
        visitor.user_id is not None and Follow.objects.filter(user=visitor.user_id, followed=other).exists()
    )
