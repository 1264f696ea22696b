"""The transposition table: what the search has learned about a position, in one 64-bit word."""

from games.ai.encoding import ROUTE
from games.ai.jit import INT, helper, kernel, prefetch_item
from games.ai.workspace import Workspace

LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3

# From the low bits: the best move's route (12), the bound (2), the depth (7), the score (16), a check (27).
_CHECK_SHIFT = 37
_SCORE_OFFSET = 1 << 15


@helper
def mix(value: int) -> int:
    value *= 0x2545F4914F6CDD1D
    return value ^ (value >> 32 & 0xFFFFFFFF)


@kernel(INT(INT, INT, INT))
def position_key(own: int, enemy: int, kings: int) -> int:
    return mix(mix(mix(own) + enemy) + kings)


@helper
def prefetch(work: Workspace, position: int, key: int) -> None:
    """Start fetching the static score and the entry from memory, so that they are there when needed."""
    prefetch_item(work.evaluations, position & len(work.evaluations) - 1)
    prefetch_item(work.transpositions, key & work.transposition_mask)


@helper
def probe(work: Workspace, key: int) -> int:
    """The entry for this key, or 0."""
    entry: int = work.transpositions[key & work.transposition_mask]
    return entry if entry >> _CHECK_SHIFT == key >> _CHECK_SHIFT else 0


@helper
def store(work: Workspace, key: int, move: int, bound: int, depth: int, score: int) -> None:
    check = key >> _CHECK_SHIFT << _CHECK_SHIFT
    entry = check | (score + _SCORE_OFFSET) << 21 | depth << 14 | bound << 12 | move & ROUTE
    work.transpositions[key & work.transposition_mask] = entry


@helper
def unpack(entry: int) -> tuple[int, int, int, int]:
    """An entry's route, bound, depth and score."""
    return entry & ROUTE, entry >> 12 & 3, entry >> 14 & 127, (entry >> 21 & 0xFFFF) - _SCORE_OFFSET
