"""Looks up positions of up to four pieces.

A tablebase has two signed bytes for each position. Both are 0 for a draw, n for a win in n turns, and
-1 - n for a loss in n. The first counts the turns until the draw count is next reset or the game
ends, which says whether the win comes in time. The second counts the turns to the end.
"""

from math import comb

import numpy as np

from games.ai.jit import INT, count_bits, helper, kernel, lowest_bit, read_byte
from games.ai.scores import WIN
from games.ai.shipped import MAX_PIECES
from games.ai.workspace import WORKSPACE, Workspace

# Positions are ordered by their number of pieces, then the kinds of piece, then the occupied squares.
CHOOSE = np.array([[comb(square, pieces) for pieces in range(MAX_PIECES + 1)] for square in range(33)])
FIRST_INDEX = np.cumsum([0] + [comb(32, pieces) * 4**pieces for pieces in range(MAX_PIECES + 1)])
TABLEBASE_SIZE = int(FIRST_INDEX[-1])


@kernel(INT(INT, INT, INT))
def index_of(own: int, enemy: int, kings: int) -> int:
    occupied = own | enemy
    pieces, squares, kinds = 0, 0, 0
    while occupied:
        bit = lowest_bit(occupied)
        occupied &= occupied - 1
        pieces += 1
        squares += CHOOSE[bit - bit // 9, pieces]
        kinds = kinds << 2 | (own >> bit & 1) << 1 | kings >> bit & 1
    return int(FIRST_INDEX[pieces] + kinds * CHOOSE[32, pieces] + squares)


@helper
def is_covered(work: Workspace, own: int, enemy: int) -> bool:
    return bool(count_bits(own | enemy) <= MAX_PIECES and work.tablebase)


@kernel(INT(WORKSPACE, INT, INT, INT, INT))
def exact_score(work: Workspace, own: int, enemy: int, kings: int, quiet: int) -> int:
    entry = work.tablebase + index_of(own, enemy, kings)
    to_reset = read_byte(entry)
    if to_reset == 0 or quiet + max(to_reset, -1 - to_reset) > work.quiet_limit:
        return 0
    to_end = read_byte(entry + TABLEBASE_SIZE)
    return WIN - to_end if to_end > 0 else -1 - to_end - WIN
