"""A game's limits on endings, as the kernels in `proof` take them.

One integer holds a byte for each count: the turns to the end of the game, the quiet count, and then one for
each limit. No byte passes 127, so a sum or a comparison works on all of them at once. A mask has 0xFF in the
bytes of the counts that it names.
"""

from collections.abc import Iterable
from functools import cache
from itertools import chain, product
from typing import Any, TypeAlias

import numba
import numpy as np

from games.ai.encoding import bitboard
from games.ai.tablebase.material import BALANCES, LONGEST, Material, balances, timed_pieces
from games.engine import Draws, Position, Ruleset, Side, State
from games.engine.board import Board
from games.engine.draws import Diagonal

TO_END, QUIET = 0xFF, 0xFF00
_COUNTS = 7
ONES = int.from_bytes(bytes([1] * _COUNTS))
PLENTY = 127 * ONES

_LAYOUT = np.dtype(
    [
        ("ruleset", np.int64),  # Any number that tells it from the others.
        ("long_diagonal", np.int64),
        # The turns left while every count is 0.
        ("fresh", np.int64),
        # Masks: what a capture or a crowning starts again, and what no king's step can.
        ("restarting", np.int64),
        ("steady", np.int64),
        # The mask of the limits that cover a position: by its material's number, whether the mover and the
        # enemy stand on the long diagonal, and whether the count has started.
        ("covering", np.int64, (BALANCES, 2, 2, 2)),
    ]
)
Limits: TypeAlias = Any
LIMITS = numba.from_dtype(_LAYOUT)


@cache
def limits_of(ruleset: Ruleset, draws: Draws) -> Limits:
    """The referee is asked what each limit covers, so the kernels need not know."""
    limits, rule, board = np.zeros(1, _LAYOUT)[0], ruleset.draw_rule(draws), ruleset.board
    limits["ruleset"] = hash((ruleset, draws))
    limits["long_diagonal"] = bitboard(board.long_diagonal, board)
    turns = [LONGEST, rule.quiet_limit or LONGEST, *(ending.turns for ending in rule.endings)]
    if len(turns) > _COUNTS or max(turns) > LONGEST:
        raise ValueError(f"The limits on {ruleset} endings are too many or too long for the tablebase.")
    limits["fresh"] = _packed(turns + [LONGEST] * (_COUNTS - len(turns)))
    limits["restarting"] = _mask(ending.restarts for ending in rule.endings)
    limits["steady"] = QUIET | _mask(one.diagonal is not Diagonal.HELD_BY_LONE_KING for one in rule.endings)
    for material in chain.from_iterable(balance.sides for balance in balances(timed_pieces(ruleset))):
        for own_is_on, enemy_is_on, has_started in product((0, 1), repeat=3):
            position = _example(material, board, own_is_on, enemy_is_on)
            limits["covering"][material.number, own_is_on, enemy_is_on, has_started] = _mask(
                ending.covers(position, board, has_started=bool(has_started)) for ending in rule.endings
            )
    return limits


def encode_counts(state: State) -> tuple[int, int]:
    """The mask of the limits whose counts have started, and the turns that each count has left."""
    spent = _packed([0, state.quiet, *state.ending_counts])
    return _mask(map(bool, state.ending_counts)), int(limits_of(state.ruleset, state.draws)["fresh"]) - spent


def _packed(values: Iterable[int]) -> int:
    return int.from_bytes(bytes(values), "little")


def _mask(for_each_limit: Iterable[bool]) -> int:
    return _packed([0, 0, *(0xFF * flag for flag in for_each_limit)])


def _example(material: Material, board: Board, own_is_on: int, enemy_is_on: int) -> Position:
    squares = iter(set(board.squares) - board.long_diagonal), iter(board.long_diagonal)
    own = [next(squares[own_is_on]) for _ in range(material.own_men + material.own_kings)]
    enemy = [next(squares[enemy_is_on]) for _ in range(material.enemy_men + material.enemy_kings)]
    kings = own[: material.own_kings] + enemy[: material.enemy_kings]
    return Position(Side.RED, frozenset(own), frozenset(enemy), frozenset(kings))
