"""An inverted index, from a term to the games that have it.

A row for each position of each game would be 1.3 million rows for 25,000 games. Here the entries are packed
into pages instead. A page holds one segment of the games' numbers and one bucket of the keys. So a lookup is
one query that reads a 64th of the index, and a change rewrites one segment.
"""

import struct
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from games.study.library.explorer.terms import RESULTS, terms_of
from games.study.models import GameIndex, ImportedGame, IndexPage

SEGMENT = 512
_BUCKETS = 64
# The key's first byte gives its bucket, and the game's other bits are its segment.
_ENTRY = np.dtype([("key", "S12"), ("game", "<u2"), ("value", "<u4"), ("result", "u1")])
_pack = struct.Struct("<12sHIB").pack


@dataclass(frozen=True)
class Hits:
    """The games that have a term, each once. `results` are places in `RESULTS`."""

    numbers: NDArray[np.int64]
    values: NDArray[np.uint32]
    results: NDArray[np.uint8]


def look_up(name: str, key: bytes) -> Hits:
    bucket, rest = key[0] % _BUCKETS, key[1:13]
    pages = list(IndexPage.objects.filter(index_id=name, bucket=bucket).values_list("segment", "entries"))
    entries = np.frombuffer(b"".join(packed for _, packed in pages), _ENTRY)
    places = np.flatnonzero(entries["key"] == rest)
    ends = np.cumsum([len(packed) // _ENTRY.itemsize for _, packed in pages])
    segments = np.array([segment for segment, _ in pages], np.int64)[np.searchsorted(ends, places, "right")]
    numbers = segments * SEGMENT + entries["game"][places]
    return Hits(numbers, entries["value"][places], entries["result"][places])


class Change:
    """Worked out before a transaction, which then only has to store it."""

    def __init__(self, games: Mapping[int, ImportedGame | None]) -> None:
        """The games replace any that have their numbers. None only removes."""
        # For each segment: the games to drop, and the new entries of each bucket.
        self.segments: dict[int, tuple[NDArray[np.bool_], list[bytearray]]] = {}
        for number, game in games.items():
            segment, place = divmod(number, SEGMENT)
            if segment not in self.segments:
                self.segments[segment] = np.zeros(SEGMENT, bool), [bytearray() for _ in range(_BUCKETS)]
            dropped, added = self.segments[segment]
            dropped[place] = True
            if game:
                result = RESULTS.index(game.tags["Result"]) if game.tags.get("Result") in RESULTS else 0
                for key, value in terms_of(game).items():
                    added[key[0] % _BUCKETS] += _pack(key[1:13], place, value, result)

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
