"""The leaderboard. Ranks come from counts kept for each band, so they stay quick at any size."""

import math
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from accounts.glicko import MAX_DEVIATION, PROVISIONAL_DEVIATION
from accounts.models import ESTABLISHED, Band, Rating, User

ALL_TIME = 0
BAND_WIDTH = 4
_DEMOTIONS_AT_ONCE = 200

BandKey = tuple[str, int, int]


def month_of(moment: datetime) -> int:
    return moment.year * 100 + moment.month


class Ladder:
    """One ruleset's players in order, of all time or of one month. It can be given to a Paginator.

    The provisional ones come last, and have no rank.
    """

    def __init__(self, ruleset: str, month: int = ALL_TIME) -> None:
        self._month = month
        self._bands = Band.objects.filter(ruleset=ruleset, month=month)
        listed = Rating.objects.filter(ruleset=ruleset, sort_key__isnull=False).order_by("-sort_key", "id")
        self._ratings = listed.filter(month=month) if month else listed

    def __len__(self) -> int:
        return int(self._bands.aggregate(total=Sum("players", default=0))["total"])

    def __getitem__(self, places: slice) -> list[Rating]:
        skip, ratings = places.start or 0, self._ratings
        wanted = places.stop - skip
        if skip:
            # Jump to the band in which the page starts; an OFFSET would walk every row before it.
            for floor, players in self._bands.order_by("-floor").values_list("floor", "players"):
                if skip < players:
                    ratings = ratings.filter(sort_key__lt=floor + BAND_WIDTH)
                    break
                skip -= players
            else:
                return []
        ids = list(ratings.values_list("id", flat=True)[skip : skip + wanted])
        return list(Rating.objects.filter(id__in=ids).select_related("user").order_by("-sort_key", "id"))

    def rank(self, rating: Rating) -> int | None:
        return ranks([rating], self._month).get(rating.ruleset)

    def place_if_established(self, rating: Rating) -> int:
        return _places([rating], self._month)[rating.ruleset]

    def next_above(self, rating: Rating, count: int) -> list[Rating]:
        """The established players whose ratings are shown as higher, the nearest first."""
        above = self._ratings.filter(sort_key__gte=_least_key_above(rating))
        return list(above.reverse().select_related("user")[:count])

    def ranked(self, ratings: Iterable[Rating], first_place: int = 1) -> list[tuple[int | None, Rating]]:
        """A slice of the ladder with its ranks. Only its first rank can need a query."""
        rows: list[tuple[int | None, Rating]] = []
        for place, rating in enumerate(ratings, first_place):
            if rating.provisional:
                rows.append((None, rating))
            elif rows:
                rank, above = rows[-1]
                rows.append((rank if rounded(above.rating) == rounded(rating.rating) else place, rating))
            else:
                rows.append(((place > 1 and self.rank(rating)) or place, rating))
        return rows


def ranks(ratings: Iterable[Rating], month: int = ALL_TIME) -> dict[str, int]:
    """One player's rank on each ladder where they have one. Ratings shown alike share it: 1, 2, 2, 4."""
    return _places([one for one in ratings if one.sort_key is not None and not one.provisional], month)


def _places(ratings: list[Rating], month: int) -> dict[str, int]:
    if not ratings:
        return {}
    places = {rating.ruleset: 1 for rating in ratings}
    in_band, higher_bands = Q(), Q()
    for rating in ratings:
        higher = _least_key_above(rating)
        floor = _floor(higher)
        in_band |= Q(ruleset=rating.ruleset, sort_key__gte=higher, sort_key__lt=floor + BAND_WIDTH)
        higher_bands |= Q(ruleset=rating.ruleset, month=month, floor__gt=floor)
    near = Rating.objects.filter(in_band, Q(month=month) if month else Q())
    for ruleset, ahead in (
        *near.values_list("ruleset").annotate(Count("id")),
        *Band.objects.filter(higher_bands).values_list("ruleset").annotate(Sum("players")),
    ):
        places[ruleset] += ahead
    return places


def share_settled(rating: Rating, now: datetime) -> float:
    """How far games against the AI have brought a provisional rating toward being established.

    Each close game adds about as much to the inverse square of the deviation. The last tenth is left for
    a rating that is settled, but still above what it has proven.
    """
    start, reached, goal = (
        deviation**-2
        for deviation in (MAX_DEVIATION, rating.against_ai_at(now).deviation, PROVISIONAL_DEVIATION)
    )
    return min(0.9, (reached - start) / (goal - start))


def rulesets_with_players(rulesets: Iterable[str]) -> set[str]:
    bands = Band.objects.filter(ruleset__in=rulesets, month=ALL_TIME, players__gt=0)
    return set(bands.values_list("ruleset", flat=True).distinct())


def rounded(rating: float) -> int:
    """As the pages show it: halves go up."""
    return math.floor(rating + 0.5)


def _least_key_above(rating: Rating) -> float:
    return ESTABLISHED + rounded(rating.rating) + 0.5


def lock_players(user_ids: Iterable[int]) -> dict[int, User]:
    """Whoever changes a rating holds its player's row first. In order of id, so nobody deadlocks."""
    locked = User.objects.select_for_update(no_key=True).filter(id__in=user_ids).order_by("id")
    return {user.pk: user for user in locked}


def save(ratings: Iterable[Rating], now: datetime) -> None:
    """Store ratings, and move each to its new place."""
    changes: Counter[BandKey] = Counter()
    for rating in ratings:
        changes.subtract(bands_of(rating))
        place(rating, now)
        changes.update(bands_of(rating))
        rating.save()
    for (ruleset, month, floor), change in sorted(changes.items()):
        if change:
            band = {"ruleset": ruleset, "month": month, "floor": floor}
            Band.objects.bulk_create([Band(**band)], ignore_conflicts=True)
            Band.objects.filter(**band).update(players=F("players") + change)


def place(rating: Rating, now: datetime) -> None:
    current = rating.at(now)
    lasts = timedelta(days=current.days_until_provisional)
    rating.established_until = None if current.provisional else now + lasts
    rating.month = month_of(rating.played_at)
    listed = rating.user.on_ladder and rating.user.is_active and not rating.user.is_bot
    rating.sort_key = rating.rating + (0 if current.provisional else ESTABLISHED) if listed else None


def bands_of(rating: Rating) -> list[BandKey]:
    if rating.sort_key is None:
        return []
    return [(rating.ruleset, month, _floor(rating.sort_key)) for month in (ALL_TIME, rating.month)]


def _floor(sort_key: float) -> int:
    return math.floor(sort_key / BAND_WIDTH) * BAND_WIDTH


@transaction.atomic
def refresh(user_ids: list[int]) -> None:
    """Place these players again, after a change to their accounts or the passing of time."""
    lock_players(user_ids)
    save(Rating.objects.filter(user_id__in=user_ids).select_related("user"), timezone.now())


def demote_idle() -> None:
    """A rating left idle for long enough is provisional again."""
    lapsed = Rating.objects.filter(established_until__lte=timezone.now())
    if user_ids := list(lapsed.values_list("user_id", flat=True)[:_DEMOTIONS_AT_ONCE]):
        refresh(user_ids)
