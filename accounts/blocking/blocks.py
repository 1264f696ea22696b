"""Who has blocked whom. Either may be a guest. Nothing tells the one who is blocked."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.identity.visitors import Visitor, any_of
from accounts.models import Block, User
from accounts.signals import player_blocked

MOST_BLOCKS = 200
# For a block that a guest made. Their cookie lasts as long.
GUEST_BLOCK_KEPT = timedelta(days=365)


def made_by(visitor: Visitor) -> QuerySet[Block]:
    return Block.objects.filter(**_as_maker(visitor)) if visitor.key else Block.objects.none()


def has_blocked(visitor: Visitor, other: Visitor) -> bool:
    return _of_pair(visitor, other).exists()


def known_to(visitor: Visitor, other: Visitor, owner_of: str = "") -> Block | None:
    """A block of a collection's owner is found only by that collection, so that it names nobody."""
    return _of_pair(visitor, other).filter(owner_of=owner_of).first()


def kept_apart_from(visitor: Visitor) -> set[Visitor]:
    """Those whom the visitor has blocked, and those who have blocked the visitor."""
    either = Block.objects.filter(Q(**_as_maker(visitor)) | Q(**_as_blocked(visitor)))
    return {one for pair in _pairs(either) for one in pair} - {visitor}


def blockers_of(visitor: Visitor) -> set[Visitor]:
    return {maker for maker, _other in _pairs(Block.objects.filter(**_as_blocked(visitor)))}


def among(visitors: Iterable[Visitor], *, known_only: bool = False) -> set[tuple[Visitor, Visitor]]:
    """Each maker of a block with the one whom they blocked, where both are in the group.

    `known_only` leaves out the blocks of a collection's owner, whose name the maker must not learn.
    """
    found = Block.objects.filter(*_made_by_and_of(visitors))
    return _pairs(found.filter(owner_of="") if known_only else found)


def involving(visitors: Iterable[Visitor]) -> set[tuple[Visitor, Visitor]]:
    """The same, where either is in the group."""
    makers, blocked = _made_by_and_of(visitors)
    return _pairs(Block.objects.filter(makers | blocked))


def block(visitor: Visitor, other: Visitor, owner_of: str = "") -> None:
    if other == visitor:
        raise ValidationError(_("You cannot block yourself."))
    if not known_to(visitor, other, owner_of) and made_by(visitor).count() >= MOST_BLOCKS:
        too_many = _("You can block at most {count} players. Unblock one first.")
        raise ValidationError(too_many.format(count=MOST_BLOCKS))
    made = Block(**_as_maker(visitor), **_as_blocked(other), owner_of=owner_of)
    Block.objects.bulk_create([made], ignore_conflicts=True)
    player_blocked.send(User, visitor=visitor, other=other)


def hand_over(guest: Visitor, account: Visitor) -> None:
    """Both the guest's blocks and the blocks of the guest. One that the account already has is dropped."""
    for old in Block.objects.filter(Q(guest=guest.guest) | Q(blocked_guest=guest.guest)):
        maker, blocked = (account if one == guest else one for one in _pair_of(old))
        if maker != blocked:
            new = Block(
                **_as_maker(maker), **_as_blocked(blocked), owner_of=old.owner_of, created_at=old.created_at
            )
            Block.objects.bulk_create([new], ignore_conflicts=True)
        old.delete()


def expired() -> QuerySet[Block]:
    return Block.objects.filter(user=None, created_at__lt=timezone.now() - GUEST_BLOCK_KEPT)


def _made_by_and_of(visitors: Iterable[Visitor]) -> tuple[Q, Q]:
    group = set(visitors)
    return any_of(group), any_of(group, "blocked", "blocked_guest")


def _of_pair(visitor: Visitor, other: Visitor) -> QuerySet[Block]:
    return made_by(visitor).filter(**_as_blocked(other)) if other.key else Block.objects.none()


def _as_maker(visitor: Visitor) -> dict[str, Any]:
    return {"user_id": visitor.user_id} if visitor.user_id else {"guest": visitor.guest}


def _as_blocked(visitor: Visitor) -> dict[str, Any]:
    return {"blocked_id": visitor.user_id} if visitor.user_id else {"blocked_guest": visitor.guest}


def _pair_of(block: Block) -> tuple[Visitor, Visitor]:
    return Visitor(block.user_id, block.guest), Visitor(block.blocked_id, block.blocked_guest)


def _pairs(found: QuerySet[Block]) -> set[tuple[Visitor, Visitor]]:
    return set(map(_pair_of, found))
