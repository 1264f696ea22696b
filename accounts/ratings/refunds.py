"""Gives back the rating that players lost to an account which is then banned."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Max, Sum
from django.utils import timezone

from accounts.models import Rating, Refund, Result, User
from accounts.ratings import fair_play, ladder

# Of the banned account's latest rated games against people. They take one transaction, which must be short.
MOST_GAMES = 1000

# A player's id, and a ruleset.
Key = tuple[int, str]


class Loss(NamedTuple):
    points: int
    highest_before: float


@transaction.atomic
def give_back(banned: User) -> list[Refund]:
    """A rating rises no higher than it was before one of those games, or else than its ceiling.

    The points may have been won back since, so losing to an account that is sure to be banned would pay.
    """
    losses, now, refunds = _unpaid_losses(banned), timezone.now(), []
    ratings = _lock_ratings(losses)
    for (user_id, ruleset), rating in ratings.items():
        loss = losses[user_id, ruleset]
        highest = max(loss.highest_before, fair_play.ceiling(rating.at(now), rating.proven))
        if (points := min(loss.points, round(highest - rating.rating))) > 0:
            refunds.append(Refund(banned=banned, user_id=user_id, ruleset=ruleset, points=points))
    _move(ratings, Refund.objects.bulk_create(refunds), 1)
    return refunds


@transaction.atomic
def take_back(banned: User) -> None:
    given = Refund.objects.filter(banned=banned)
    _move(_lock_ratings({(one.user_id, one.ruleset) for one in given}), list(given), -1)
    given.delete()


def _unpaid_losses(banned: User) -> dict[Key, Loss]:
    """What each opponent lost on balance."""
    own = banned.results.filter(opponent__isnull=False).exclude(unrated_because__in=fair_play.CASUAL)
    match_ids = list(own.order_by("-finished_at", "-id").values_list("match_id", flat=True)[:MOST_GAMES])
    theirs = Result.objects.filter(match_id__in=match_ids, rating_change__isnull=False).exclude(user=banned)
    balances = theirs.values_list("user_id", "ruleset").annotate(
        change=Sum("rating_change"), before=Max(F("rating") - F("rating_change"))
    )
    paid = set(Refund.objects.filter(banned=banned).values_list("user_id", "ruleset"))
    return {
        (user_id, ruleset): Loss(-change, before)
        for user_id, ruleset, change, before in balances
        if change < 0 and (user_id, ruleset) not in paid
    }


def _lock_ratings(keys: Collection[Key]) -> dict[Key, Rating]:
    users = ladder.lock_players({user_id for user_id, _ in keys})
    stored = Rating.objects.filter(user_id__in=users).select_related("user")
    return {(one.user_id, one.ruleset): one for one in stored if (one.user_id, one.ruleset) in keys}


def _move(ratings: dict[Key, Rating], refunds: Sequence[Refund], sign: int) -> None:
    for refund in refunds:
        ratings[refund.user_id, refund.ruleset].rating += sign * refund.points
        untold = F("points_returned") + sign * refund.points
        User.objects.filter(pk=refund.user_id).update(points_returned=untold)
    ladder.save((ratings[one.user_id, one.ruleset] for one in refunds), timezone.now())
