"""An inverted index, from a term to the games that have it.

A row for each position of each game would be 1.3 million rows for 25,000 games. Here the entries are packed
into pages instead. A page holds one segment of the games' numbers and one bucket of the keys. So a lookup is
one query that reads a 64th of the index, and a change rewrites one segment.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from django.db import transaction
from django.utils import timezone
from numpy.typing import NDArray

from games.study.explorer.terms import KEY_BITS, RESULTS, Listing
from games.study.models import GameIndex, IndexPage

SEGMENT = 512
_BUCKETS = 1 << (KEY_BITS - 32)
# The key's other bits are its bucket, and the game's are its segment.
_ENTRY = np.dtype([("key", "<u4"), ("game", "<u2"), ("value", "<u2"), ("result", "u1")])


@dataclass(frozen=True)
class Hits:
    """The games that have a term, each once. `results` are places in `RESULTS`."""

    numbers: NDArray[np.int64]
    values: NDArray[np.uint16]
    results: NDArray[np.uint8]


def look_up(name: str, key: int) -> Hits:
    pages = list(IndexPage.objects.filter(index_id=name, bucket=key >> 32).values_list("segment", "entries"))
    entries = np.frombuffer(b"".join(packed for _, packed in pages), _ENTRY)
    places = np.flatnonzero(entries["key"] == key & 0xFFFFFFFF)
    ends = np.cumsum([len(packed) // _ENTRY.itemsize for _, packed in pages])
    segments = np.array([segment for segment, _ in pages], np.int64)[np.searchsorted(ends, places, "right")]
    numbers = segments * SEGMENT + entries["game"][places]
    return Hits(numbers, entries["value"][places], entries["result"][places])


@dataclass(frozen=True)
class Change:
    """Worked out before a transaction, which then only has to store it."""

    # For each segment: the games to drop, and the new entries of each bucket.
    segments: dict[int, tuple[NDArray[np.bool_], list[bytes]]]

    @classmethod
    def of(cls, games: Mapping[int, Listing | None]) -> Self:
        """The games replace any that have their numbers. None only removes."""
        rows: dict[int, list[NDArray[Any]]] = {}
        dropped: dict[int, NDArray[np.bool_]] = {}
        for number, listing in games.items():
            segment, game = divmod(number, SEGMENT)
            dropped.setdefault(segment, np.zeros(SEGMENT, bool))[game] = True
            terms = listing.terms() if listing else {}
            result = RESULTS.index(listing.result) if listing and listing.result in RESULTS else 0
            columns = [list(terms), [game] * len(terms), list(terms.values()), [result] * len(terms)]
            rows.setdefault(segment, []).append(np.array(columns, np.int64))
        return cls({segment: (dropped[segment], _by_bucket(np.hstack(rows[segment]))) for segment in rows})

    @transaction.atomic
    def store(self, name: str) -> None:
        GameIndex.objects.select_for_update().get_or_create(name=name)
        for segment, (dropped, added) in self.segments.items():
            pages = IndexPage.objects.filter(index_id=name, bucket__in=range(_BUCKETS), segment=segment)
            stored = dict(pages.values_list("bucket", "entries"))
            changed = []
            for bucket, new in enumerate(added):
                old = bytes(stored.get(bucket, b""))
                entries = np.frombuffer(old, _ENTRY)
                goes = dropped[entries["game"]]
                if (packed := (entries[~goes].tobytes() if goes.any() else old) + new) != old:
                    changed.append(IndexPage(index_id=name, bucket=bucket, segment=segment, entries=packed))
            IndexPage.objects.bulk_create(
                changed,
                update_conflicts=True,
                unique_fields=["index", "bucket", "segment"],
                update_fields=["entries"],
            )


def _by_bucket(columns: NDArray[np.int64]) -> list[bytes]:
    columns = columns[:, np.argsort(columns[0])]
    entries = np.empty(columns.shape[1], _ENTRY)
    for field, column in zip(("key", "game", "value", "result"), columns, strict=True):
        entries[field] = column & 0xFFFFFFFF
    starts = np.searchsorted(columns[0] >> 32, np.arange(1, _BUCKETS))
    return [part.tobytes() for part in np.split(entries, starts)]


def expire(name: str) -> None:
    """A job then removes it, in steps."""
    GameIndex.objects.filter(name=name).update(expires_at=timezone.now())
