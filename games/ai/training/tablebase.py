"""Solves every ending of up to four pieces, backward from the positions that are already lost."""

import lzma
from itertools import combinations
from typing import Any

import numba
import numpy as np
from tqdm import tqdm

from games.ai import shipped
from games.ai.bitboards import generate, play
from games.ai.encoding import BIT_NUMBER, BOARD, FAR_ROW, HOME_ROW, ORIGIN_SHIFT, ROUTE
from games.ai.jit import INT, count_bits, kernel, lowest_bit
from games.ai.shipped import MAX_PIECES
from games.ai.tablebase import TABLEBASE_SIZE, index_of
from games.ai.workspace import WORKSPACE, Workspace, new_workspace
from games.engine import Draws, Ruleset

Array = Any
_BYTES, _INTS, _LONGS = numba.int8[::1], numba.int32[::1], numba.int64[::1]

# An edge is its child's index, then two bits that say what kind of move leads there.
_KING_STEP, _MAN_STEP, _CAPTURE, _NOTHING = 0, 1, 2, 3
_MOST_EDGES = 120_000_000
_LONGEST = 126
_STAGES_A_PIECE = 32


@kernel(numba.void(_LONGS, numba.int64[:, ::1]))
def _place_pieces(occupancies: Array, positions: Array) -> None:
    """Fill in own, enemy, kings and stage at each position's index. A move never leads to a later stage."""
    for occupied in occupancies:
        pieces = count_bits(occupied)
        for kinds in range(4**pieces):
            own, kings, rows_to_go = 0, 0, 0
            remaining = occupied
            for piece in range(pieces):
                bit = lowest_bit(remaining)
                remaining &= remaining - 1
                is_own, is_king = kinds >> 2 * piece & 1, kinds >> 2 * piece + 1 & 1
                own |= is_own << bit
                kings |= is_king << bit
                row = (bit - bit // 9) // 4
                if not is_king:
                    rows_to_go += 7 - row if is_own else row
            enemy = occupied ^ own
            if enemy and not (own & FAR_ROW | enemy & HOME_ROW) & ~kings:
                entry = positions[index_of(own, enemy, kings)]
                entry[0], entry[1], entry[2], entry[3] = (
                    own,
                    enemy,
                    kings,
                    pieces * _STAGES_A_PIECE + rows_to_go,
                )


@kernel(numba.void(WORKSPACE, numba.int64[:, ::1], _INTS, _INTS))
def _link(work: Workspace, positions: Array, first_edge: Array, edges: Array) -> None:
    total = 0
    for index in range(len(positions)):
        own, enemy, kings = positions[index, 0], positions[index, 1], positions[index, 2]
        for number in range(generate(work, 0, own, enemy, kings)):
            move = work.moves[0, number]
            is_king = kings >> (move >> ORIGIN_SHIFT & BIT_NUMBER) & 1
            step = _KING_STEP if is_king else _MAN_STEP
            kind = _CAPTURE if move > ROUTE else step
            mine, theirs, crowned = play(own, enemy, kings, move)
            edges[total] = index_of(mine, theirs, crowned) << 2 | kind
            total += 1
        first_edge[index + 1] = total


@kernel(INT(_INTS, _INTS, _INTS, _BYTES, INT, INT))
def _settle(
    open_: Array, first_edge: Array, edges: Array, values: Array, resets_from: int, limit: int
) -> int:
    """Round n decides the positions that take n turns. Returns how many are left as draws.

    After a move of kind `resets_from` or above, the turns that follow are not counted.
    """
    count = len(open_)
    for turns in range(limit + 1):
        still_open = 0
        for place in range(count):
            index = open_[place]
            won, lost = False, True
            for edge in range(first_edge[index], first_edge[index + 1]):
                value = values[edges[edge] >> 2]
                takes = 1 if edges[edge] & 3 >= resets_from else 1 + max(value, -1 - value)
                won = value < 0 and takes <= turns
                lost = lost and value > 0 and takes <= turns
                if won:
                    break
            if won or lost:
                values[index] = turns if won else -1 - turns
            else:
                open_[still_open] = index
                still_open += 1
        if still_open == count and turns > 1 and resets_from != _NOTHING:
            break
        count = still_open
    return count


def build(ruleset: Ruleset) -> None:
    bits = [1 << bit for bit in range(BOARD.bit_length()) if BOARD >> bit & 1]
    occupancies = [sum(some) for count in range(1, MAX_PIECES + 1) for some in combinations(bits, count)]
    positions = np.zeros((TABLEBASE_SIZE, 4), np.int64)
    _place_pieces(np.array(occupancies), positions)
    work = new_workspace()
    work.flying = ruleset.kings_fly
    first_edge, edges = np.zeros(TABLEBASE_SIZE + 1, np.int32), np.zeros(_MOST_EDGES, np.int32)
    _link(work, positions, first_edge, edges)

    for draws in (Draws.STANDARD, Draws.TOURNAMENT):
        standard = draws is Draws.STANDARD
        stages = positions[:, 3] // (_STAGES_A_PIECE if standard else 1)
        if standard:
            one_each = (stages == 2) & (positions[:, 0] != 0)
            stages[one_each & (np.diff(first_edge) > 0)] = 0
        tablebase = np.zeros((2, TABLEBASE_SIZE), np.int8)
        to_reset, to_end = tablebase
        for stage in tqdm(np.unique(stages[stages > 0]), f"{ruleset}, {draws} draws"):
            members = np.flatnonzero(stages == stage).astype(np.int32)
            _settle(
                members,
                first_edge,
                edges,
                to_reset,
                _CAPTURE if standard else _MAN_STEP,
                draws.quiet_limit or 0,
            )
        decided = np.flatnonzero(to_reset).astype(np.int32)
        if _settle(decided, first_edge, edges, to_end, _NOTHING, _LONGEST):
            raise OverflowError("An ending is too long for one byte.")
        shipped.tablebase_path(ruleset, draws).write_bytes(lzma.compress(tablebase.tobytes()))
