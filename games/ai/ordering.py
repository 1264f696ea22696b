"""The order in which the search tries moves: the likeliest to cut the search short come first."""

from games.ai.bitboards import LONG, SHORT
from games.ai.encoding import BIT_NUMBER, CAPTURED_SHIFT, ROUTE
from games.ai.jit import assume, count_bits, helper, keep_rolled
from games.ai.workspace import LOCAL_BITS, Workspace

_HISTORY_BITS = 13
_LARGEST_STEP = 4000
_FIRST, _A_CAPTURE = 1 << 40, 1 << 32
_PUT_OFF = -_A_CAPTURE


@helper
def _local(route: int, own: int, enemy: int) -> int:
    """A hash of this route and of the pieces next to its target."""
    around, target = 1 | 1 << LONG - SHORT | 1 << LONG + SHORT | 1 << 2 * LONG, route & BIT_NUMBER
    pieces = (own << LONG >> target & around) | (enemy << LONG >> target & around) << 2
    return (pieces * 0x5D1B9F4C7A3E8625 >> 64 - LOCAL_BITS ^ route) & (1 << LOCAL_BITS) - 1


@helper
def rank_moves(work: Workspace, ply: int, count: int, first: int, own: int, enemy: int) -> None:
    """The route `first`, then the larger captures, then the moves with the better history."""
    for index in range(count):
        keep_rolled()
        assume(index >= 0)
        move = work.moves[ply, index]
        route, rank = move & ROUTE, count_bits(move >> CAPTURED_SHIFT) * _A_CAPTURE
        rank += work.history[ply & 1, route] + work.local_history[_local(route, own, enemy)]
        work.order[ply, index] = _FIRST if route == first else rank


@helper
def pick_move(work: Workspace, ply: int, start: int, count: int) -> int:
    """Swap the best of the moves that are left into the place `start`."""
    best, highest = start, work.order[ply, start]
    for index in range(start + 1, count):
        keep_rolled()
        assume(index >= 0)
        rank = work.order[ply, index]
        best, highest = index if rank > highest else best, max(rank, highest)
    assume(best >= 0)
    move: int = work.moves[ply, best]
    work.moves[ply, best], work.order[ply, best] = work.moves[ply, start], work.order[ply, start]
    work.moves[ply, start], work.order[ply, start] = move, highest
    return move


@helper
def put_off(work: Workspace, ply: int, index: int) -> bool:
    """Rank this move behind the others. False if that has been done once already."""
    is_new: bool = work.order[ply, index] > _PUT_OFF
    work.order[ply, index] = _PUT_OFF - index
    return is_new


@helper
def note_cutoff(work: Workspace, ply: int, index: int, depth: int, own: int, enemy: int) -> None:
    """Reward the move that cut the search short, and penalise those tried before it."""
    size = min(work.tuning.history_step + work.tuning.history_slope * max(depth, 0), _LARGEST_STEP)
    for tried in range(index + 1):
        keep_rolled()
        assume(tried >= 0)
        route, change = work.moves[ply, tried] & ROUTE, size if tried == index else -size
        local = _local(route, own, enemy)
        # Old results fade, which also keeps each score within 2**_HISTORY_BITS.
        work.history[ply & 1, route] += change - (work.history[ply & 1, route] * size >> _HISTORY_BITS)
        work.local_history[local] += change - (work.local_history[local] * size >> _HISTORY_BITS)
