"""The search plays itself, and labels each quiet position with how its game went on."""

import math
from typing import Any

import numba

from games.ai.bitboards import generate, play
from games.ai.encoding import ROUTE, bitboard
from games.ai.evaluate import material
from games.ai.jit import INT, helper, kernel
from games.ai.scores import DECIDED, MAN, WIN
from games.ai.search import deepen, quiet_after
from games.ai.tablebase import exact_score, is_covered
from games.ai.transposition import mix, position_key
from games.ai.workspace import MAX_PAST, WORKSPACE, Workspace

Array = Any

# A score of this size stands for an expected result of tanh(1), on a scale from -1 to 1.
SCALE = 120.0
MAX_TURNS = 200

_HOME, _AWAY = bitboard(range(1, 13)), bitboard(range(21, 33))
_MOST_RANDOM_TURNS = 12
_SLIP_ONE_IN = 40
_NOISE = 6
_HOPELESS = 6 * MAN
_SHUFFLING = 24
# A label leans this much on the rest of the game, and otherwise on the search's own score.
_LAMBDA = 0.75
# A quicker win is worth a little more, which teaches the network to make progress.
_DISCOUNT = 0.998


@helper
def _expected(score: int) -> float:
    if abs(score) > DECIDED:
        return math.copysign(_DISCOUNT ** (WIN - abs(score)), score)
    return math.tanh(score / SCALE)


@helper
def _roll(seed: int, turn: int, purpose: int, sides: int) -> int:
    return (mix(mix(mix(seed) + turn) + purpose) >> 8 & 0xFFFFFF) % sides


@kernel(INT(WORKSPACE, INT, INT, numba.int64[:, ::1], numba.float32[::1]))
def _play_game(work: Workspace, seed: int, nodes: int, rows: Array, labels: Array) -> int:
    """Each row gets own, enemy, kings, material and the move played (0 for a random one)."""
    own, enemy, kings, quiet = _HOME, _AWAY, 0, 0
    random_turns = 2 + _roll(seed, 0, -1, _MOST_RANDOM_TURNS)
    for route in range(ROUTE + 1):
        work.history[0, route] = 0
        work.history[1, route] = 0
    turns, score = 0, 0
    for turn in range(MAX_TURNS):
        count = generate(work, 0, own, enemy, kings)
        if count == 0 or is_covered(work, own, enemy):
            score = exact_score(work, own, enemy, kings, 0) if count else -WIN
            break
        move = work.moves[0, _roll(seed, turn, -2, count)]
        if turn >= random_turns:
            for index in range(count):
                work.bonus[index] = _roll(seed, turn, index, _NOISE)
            work.root_count, work.nodes, work.depth = count, 0, 0
            score = deepen(work, own, enemy, kings, quiet, 30, nodes if count > 1 else nodes // 4)
            slips = _roll(seed, turn, -3, _SLIP_ONE_IN) == 0
            move = move if slips else work.moves[0, 0]
            row = rows[turns]
            row[0], row[1], row[2], row[3] = own, enemy, kings, material(own, enemy, kings, work.flying)
            row[4] = 0 if slips else move
            labels[turns] = _expected(score)
            turns += 1
            score = -score
        for back in range(min(quiet + 1, MAX_PAST), 1, -1):
            work.keys[MAX_PAST - back] = work.keys[MAX_PAST - back + 1]
        work.keys[MAX_PAST - 1] = position_key(own, enemy, kings)
        quiet = quiet_after(work, kings, quiet, move)
        own, enemy, kings = play(own, enemy, kings, move)
        if abs(score) > _HOPELESS:
            break
        if quiet >= _SHUFFLING:
            score //= 2
            break
    later = _expected(score)
    for index in range(turns - 1, -1, -1):
        if rows[index, 4]:
            labels[index] = (1 - _LAMBDA) * labels[index] - _LAMBDA * _DISCOUNT * later
        later = labels[index]
    return turns


@kernel(numba.void(WORKSPACE, INT, INT, numba.int64[:, ::1], numba.float32[::1], INT))
def play_games(work: Workspace, seed: int, nodes: int, rows: Array, labels: Array, wanted: int) -> None:
    """Fill the first `wanted` rows with quiet positions. The arrays need MAX_TURNS rows to spare."""
    kept, games = 0, 0
    while kept < wanted:
        games += 1
        start = kept
        for index in range(
            start, start + _play_game(work, mix(seed) + games, nodes, rows[start:], labels[start:])
        ):
            # The search never evaluates a position with a capture pending.
            generate(work, 0, rows[index, 0], rows[index, 1], rows[index, 2])
            if work.moves[0, 0] <= ROUTE:
                for column in range(4):
                    rows[kept, column] = rows[index, column]
                labels[kept] = labels[index]
                kept += 1
