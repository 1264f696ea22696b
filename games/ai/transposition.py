"""The transposition table: what the search has learned about a position, in one 64-bit word."""

from typing import Any

from games.ai.encoding import ROUTE
from games.ai.jit import INT, folded_product, helper, kernel, prefetch_address, read_int64, write_int64
from games.ai.table import MARKS
from games.ai.workspace import RECENT_BYTES, Workspace

LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3

# From the low bits: the best move's route (12), the bound (2), the depth (7), the score (16), a check (27).
_CHECK_SHIFT = 37
_SCORE_OFFSET = 1 << 15
# Shallower entries are many and cheap to make again. They stay out of the large table, which is slow to read.
_DEEP = 3


@helper
def mix(value: int) -> int:
    value *= 0x2545F4914F6CDD1D
    return value ^ (value >> 32 & 0xFFFFFFFF)


@kernel(INT(INT, INT, INT))
def position_key(own: int, enemy: int, kings: int) -> int:
    """The three products do not wait for each other. The constants are random."""
    return (
        folded_product(own ^ 0x3C5A91E7B2D4086F, 0x5D1B9F4C7A3E8625)
        ^ folded_product(enemy ^ 0x6E2F47A9C1835BD0, 0x7B64D3A1958FC2E9)
        ^ folded_product(kings ^ 0x1A97C63E58F0B24D, 0x4F8A2C6DB7E15393)
    )


@helper
def _slot(work: Workspace, key: int) -> int:
    return int(work.transpositions + 8 * (key & work.transposition_mask))


@helper
def recent(work: Workspace, position: int) -> Any:
    """The position's place in this thread's own small table, which stays in the processor's cache."""
    return work.recent[position & len(work.recent) - 1]


@helper
def prefetch(work: Workspace, position: int, key: int, depth: int) -> None:
    """Start fetching the position's entries from memory, so that they are there when needed."""
    prefetch_address(work.recent.ctypes.data + RECENT_BYTES * (position & len(work.recent) - 1))
    prefetch_address(_slot(work, key if depth >= _DEEP else 0))


@helper
def probe(work: Workspace, position: int, key: int, depth: int) -> int:
    """The entry for this key, or 0. An entry is one word, so threads share them without a lock."""
    if depth >= _DEEP:
        entry = read_int64(_slot(work, key))
        if entry >> _CHECK_SHIFT == key >> _CHECK_SHIFT:
            return entry
    entry = recent(work, position).entry
    return entry if entry >> _CHECK_SHIFT == key >> _CHECK_SHIFT else 0


@helper
def store(work: Workspace, position: int, key: int, move: int, bound: int, depth: int, score: int) -> None:
    check = key >> _CHECK_SHIFT << _CHECK_SHIFT
    entry = check | (score + _SCORE_OFFSET) << 21 | depth << 14 | bound << 12 | move & ROUTE
    recent(work, position).entry = entry
    if depth >= _DEEP:
        write_int64(_slot(work, key), entry)


@helper
def mark_of(work: Workspace, key: int, move: int) -> tuple[int, int]:
    """Where a thread marks that it is searching this move, and what it writes there."""
    mark = mix(key + move)
    return work.marks + 8 * (mark & MARKS - 1), mark


@helper
def unpack(entry: int) -> tuple[int, int, int, int]:
    """An entry's route, bound, depth and score."""
    return entry & ROUTE, entry >> 12 & 3, entry >> 14 & 127, (entry >> 21 & 0xFFFF) - _SCORE_OFFSET
