"""Earning stars, and keeping them. `static/js/ladder/stars.js` has the same rule."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.engine import Ruleset, Side, State
from games.models import UNRECORDED, Match, Star, StarKind
from games.upkeep import tidying

# After their last game against the AI. That is a year longer than the game itself is kept.
GUEST_STARS_KEPT = timedelta(days=730)


def of(visitor: Visitor) -> QuerySet[Star]:
    # The index of guests' stars is used only by a query that rules out accounts.
    return Star.objects.owned_by(visitor).filter(user__isnull=visitor.user_id is None)


def earned_in(match: Match) -> list[StarKind]:
    """What a finished game is worth to the person who played it against the AI."""
    if not match.ai_side or match.winner != match.ai_side.opponent or match.reason in UNRECORDED:
        return []
    if match.start_fen != State.start(Ruleset(match.ruleset)).fen:
        return []
    is_earned = {
        StarKind.WIN: True,
        StarKind.UNAIDED: not match.assisted,
        StarKind.SECOND: match.winner == Side.BLACK,
    }
    return [kind for kind in StarKind if is_earned[kind]]


def award(match: Match) -> None:
    """Call inside the transaction that ends the match."""
    if not match.ai_side:
        return
    player, level = match.seat[match.ai_side.opponent].owner, match.seat[match.ai_side].ai_level
    if not (player.key and level):
        return
    _give(player, [Star(level=level, kind=kind) for kind in earned_in(match)])
    if player.guest:
        of(player).update(kept_until=timezone.now() + GUEST_STARS_KEPT)


@transaction.atomic
def hand_over(guest: Visitor, account: Visitor) -> None:
    """Where both have the same star, the account's stands."""
    _give(account, [Star(level=one.level, kind=one.kind, earned_at=one.earned_at) for one in of(guest)])
    of(guest).delete()


def delete_expired() -> None:
    expired = Star.objects.filter(kept_until__lt=timezone.now()).values_list("id", flat=True)
    Star.objects.filter(id__in=list(expired[: tidying.BATCH])).delete()


def _give(player: Visitor, stars: list[Star]) -> None:
    for star in stars:
        star.user_id, star.guest = player.user_id, player.guest
    Star.objects.bulk_create(stars, ignore_conflicts=True)
