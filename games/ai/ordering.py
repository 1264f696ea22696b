"""The order in which the search tries moves: the likeliest to cut the search short come first."""

from games.ai.encoding import CAPTURED_SHIFT, ROUTE
from games.ai.jit import count_bits, helper
from games.ai.workspace import Workspace

_HISTORY_BITS = 13
_HISTORY_STEP, _LARGEST_STEP = 200, 4000


@helper
def _reply(work: Workspace, ply: int, route: int) -> int:
    """A hash of this route and the one before it."""
    return int((work.played[ply - 1] & ROUTE) * 2731 + route & work.reply_history.shape[1] - 1)


@helper
def rank_moves(work: Workspace, ply: int, count: int, first: int) -> None:
    """The route `first`, then the larger captures, then the moves with the better history."""
    for index in range(count):
        move = work.moves[ply, index]
        route, rank = move & ROUTE, count_bits(move >> CAPTURED_SHIFT) << 32
        rank += work.history[ply & 1, route] + work.reply_history[ply & 1, _reply(work, ply, route)]
        work.order[ply, index] = 1 << 40 if route == first else rank


@helper
def pick_move(work: Workspace, ply: int, start: int, count: int) -> int:
    """Swap the best of the moves that are left into the place `start`."""
    best, highest = start, work.order[ply, start]
    for index in range(start + 1, count):
        rank = work.order[ply, index]
        best, highest = index if rank > highest else best, max(rank, highest)
    move: int = work.moves[ply, best]
    work.moves[ply, best], work.order[ply, best] = work.moves[ply, start], work.order[ply, start]
    work.moves[ply, start] = move
    return move


@helper
def note_cutoff(work: Workspace, ply: int, index: int, depth: int) -> None:
    """Reward the move that cut the search short, and penalise those tried before it."""
    size = min(_HISTORY_STEP * max(depth, 0), _LARGEST_STEP)
    for tried in range(index + 1):
        route, change = work.moves[ply, tried] & ROUTE, size if tried == index else -size
        reply = _reply(work, ply, route)
        # Old results fade, which also keeps each score within 2**_HISTORY_BITS.
        work.history[ply & 1, route] += change - (work.history[ply & 1, route] * size >> _HISTORY_BITS)
        work.reply_history[ply & 1, reply] += change - (
            work.reply_history[ply & 1, reply] * size >> _HISTORY_BITS
        )
