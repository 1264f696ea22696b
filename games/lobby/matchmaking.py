"""Which two seeks suit each other. Nothing here reads the database."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from accounts.identity.visitors import Visitor
from games.models import Seek

# Those who come together wait this long, so that there is a nearest rating to choose.
GATHERING = timedelta(seconds=0.9)
# A guest takes up a rated seek only after this long, by when another account would have been paired with it.
RATED_SEEK_RESERVED = timedelta(seconds=3)
# The difference in rating that will do at first, and what each second of waiting adds to it.
RATING_GAP = 150
RATING_GAP_A_SECOND = 50


class Pair(NamedTuple):
    one: Seek
    other: Seek
    clock: str


def pairs(
    seeks: Iterable[Seek], blocked: Collection[tuple[Visitor, Visitor]], now: datetime
) -> Iterator[Pair]:
    """Whoever has waited longest chooses first. `blocked` is as `blocks.among` gives it."""
    waiting = sorted(seeks, key=lambda seek: seek.since)
    by_terms: dict[tuple[str, str], list[Seek]] = defaultdict(list)
    for seek in waiting:
        for clock in seek.clocks:
            by_terms[seek.ruleset, clock].append(seek)
    taken: set[str] = set()
    for seek in waiting:
        candidates = [
            Pair(seek, rival, clock)
            for clock in seek.clocks
            for rival in by_terms[seek.ruleset, clock]
            if taken.isdisjoint((seek.pk, rival.pk))
            and _suit(seek, rival, now)
            and (seek.owner, rival.owner) not in blocked
            and (rival.owner, seek.owner) not in blocked
        ]
        if best := min(candidates, key=_preference, default=None):
            taken |= {seek.pk, best.other.pk}
            yield best


def _suit(one: Seek, other: Seek, now: datetime) -> bool:
    waited = now - max(one.since, other.since)
    widest_gap = RATING_GAP + RATING_GAP_A_SECOND * waited.total_seconds()
    if one.owner_key == other.owner_key or waited < GATHERING or abs(one.rating - other.rating) > widest_gap:
        return False
    if one.rated == other.rated:
        return True
    rated, casual = (one, other) if one.rated else (other, one)
    return casual.wants_rated and now - rated.since >= RATED_SEEK_RESERVED


def _preference(pair: Pair) -> tuple[bool, int, datetime]:
    """Of the clocks that both accept, `min` keeps the first."""
    one, other, _ = pair
    return one.wants_rated != other.rated, abs(one.rating - other.rating), other.since
