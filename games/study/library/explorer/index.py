"""An inverted index, from a term to the games that have it.

A row for each position of each game would be 1.3 million rows for 25,000 games. Here the entries are packed
into pages instead. A page holds one segment of the games' numbers and one bucket of the keys. So a lookup is
one query that reads a 64th of the index, and a change rewrites one segment.
"""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from django.db import transaction
from django.utils import timezone
from numpy.typing import NDArray

from games.study.library.explorer.terms import KEY_BITS, RESULTS, Listing
from games.study.models import GameIndex, IndexPage

SEGMENT = 512
_KEY_BYTES = 12
_BUCKETS = 1 << (KEY_BITS - 8 * _KEY_BYTES)
# The key's other bits are its bucket, and the game's are its segment.
_ENTRY = np.dtype([("key", f"S{_KEY_BYTES}"), ("game", "<u2"), ("value", "<u4"), ("result", "u1")])
_pack = struct.Struct(f"<{_KEY_BYTES}sHIB").pack


@dataclass(frozen=True)
class Hits:
    """The games that have a term, each once. `results` are places in `RESULTS`."""

    numbers: NDArray[np.int64]
    values: NDArray[np.uint32]
    results: NDArray[np.uint8]


def look_up(name: str, key: int) -> Hits:
    bucket, rest = _split(key)
    pages = list(IndexPage.objects.filter(index_id=name, bucket=bucket).values_list("segment", "entries"))
    entries = np.frombuffer(b"".join(packed for _, packed in pages), _ENTRY)
    places = np.flatnonzero(entries["key"] == rest)
    ends = np.cumsum([len(packed) // _ENTRY.itemsize for _, packed in pages])
    segments = np.array([segment for segment, _ in pages], np.int64)[np.searchsorted(ends, places, "right")]
    numbers = segments * SEGMENT + entries["game"][places]
    return Hits(numbers, entries["value"][places], entries["result"][places])


@dataclass(frozen=True)
class Change:
    """Worked out before a transaction, which then only has to store it."""

    # For each segment: the games to drop, and the new entries of each bucket.
    segments: dict[int, tuple[NDArray[np.bool_], list[bytearray]]]

    @classmethod
    def of(cls, games: Mapping[int, Listing | None]) -> Self:
        """The games replace any that have their numbers. None only removes."""
        segments: dict[int, tuple[NDArray[np.bool_], list[bytearray]]] = {}
        for number, listing in games.items():
            segment, game = divmod(number, SEGMENT)
            if segment not in segments:
                segments[segment] = np.zeros(SEGMENT, bool), [bytearray() for _ in range(_BUCKETS)]
            dropped, added = segments[segment]
            dropped[game] = True
            if listing:
                result = RESULTS.index(listing.result) if listing.result in RESULTS else 0
                for key, value in listing.terms().items():
                    bucket, rest = _split(key)
                    added[bucket] += _pack(rest, game, value, result)
        return cls(segments)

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
            place = ["index", "bucket", "segment"]
            IndexPage.objects.bulk_create(
                changed, update_conflicts=True, unique_fields=place, update_fields=["entries"]
            )


def _split(key: int) -> tuple[int, bytes]:
    """Its bucket, and the rest of it."""
    whole = key.to_bytes(1 + _KEY_BYTES)
    return whole[0], whole[1:]


def expire(name: str) -> None:
    """A job then removes it, in steps."""
    GameIndex.objects.filter(name=name).update(expires_at=timezone.now())
