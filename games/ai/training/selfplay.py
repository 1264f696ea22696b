"""The search plays itself, and labels each quiet position with how its game went on."""

import math
from typing import Any

import numba
import numpy as np

from games.ai.bitboards import play, quiet_after, turn_board
from games.ai.builds import constant
from games.ai.deepening import deepen
from games.ai.encoding import ROUTE
from games.ai.generation import generate
from games.ai.jit import INT, count_bits, helper, kernel
from games.ai.scores import DECIDED, MAN, PROVEN, SCALE, WIN
from games.ai.tablebase.probe import exact_score
from games.ai.transposition import mix, position_key
from games.ai.workspace import MAX_PAST, WORKSPACE, Workspace

Array = Any

SAMPLE = np.dtype(
    [
        ("own", np.int64),
        ("enemy", np.int64),
        ("kings", np.int64),
        ("label", np.float32),  # The expected result for the side to move, from -1 to 1.
        ("score", np.int16),  # What the search gave this position, unless its move was forced.
        ("is_searched", np.int16),
    ]
)
_TURN = np.dtype([*SAMPLE.descr, ("is_quiet", np.bool_), ("is_slip", np.bool_)], align=True)
_SAMPLES, _TURNS = numba.from_dtype(SAMPLE)[::1], numba.from_dtype(_TURN)[::1]

_HOME = constant(lambda build: build.geometry.rows(0, build.geometry.size // 2 - 1))
_MAX_TURNS = 200
_MOST_RANDOM_TURNS = 12
_SLIP_ONE_IN = 32
_NOISE = 5
# Most games stop once one side is clearly winning. The rest teach how to finish.
_CLEARLY_WON, _HOPELESS, _FINISH_ONE_IN = 2 * MAN, 6 * MAN, 4
_SHUFFLING = 20
# A label leans this much on the rest of the game, and otherwise on the search's own score.
_LAMBDA = 0.75
# A quicker win is worth a little more, which teaches the network to make progress.
_DISCOUNT = 0.998
# What a win is worth at least, if the tablebase has proved it and the game failed to.
_HARD_WIN = 0.7


@helper
def _expected(score: int) -> float:
    if abs(score) > DECIDED:
        return math.copysign(_DISCOUNT ** max(PROVEN - abs(score), 0), score)
    return math.tanh(score / SCALE)


@helper
def _roll(seed: int, turn: int, purpose: int, sides: int) -> int:
    return (mix(mix(mix(seed) + turn) + purpose) >> 8 & 0xFFFFFF) % sides


@kernel(numba.void(WORKSPACE, _TURNS, numba.float64, INT))
def _label(work: Workspace, turns: Array, later: float, proven_pieces: int) -> None:
    """Blend each turn's search score with what came after, from the last turn back to the first."""
    for index in range(len(turns) - 1, -1, -1):
        turn = turns[index]
        if math.isnan(turn.label):
            turn.label = -later
        elif not turn.is_slip:
            turn.label = (1 - _LAMBDA) * turn.label - _LAMBDA * _DISCOUNT * later
        if count_bits(turn.own | turn.enemy) <= proven_pieces:
            result = np.sign(exact_score(work, 0, turn.own, turn.enemy, turn.kings))
            turn.label = result * max(result * turn.label, _HARD_WIN) if result else turn.label / 2
        later = turn.label


@kernel(INT(WORKSPACE, INT, INT, INT, _TURNS))
def _play_game(work: Workspace, seed: int, nodes: int, proven_pieces: int, turns: Array) -> int:
    """Returns how many turns it recorded."""
    own, enemy, kings, quiet = _HOME, turn_board(_HOME), 0, 0
    random_turns = 2 + _roll(seed, 0, -1, _MOST_RANDOM_TURNS)
    enough = _CLEARLY_WON if _roll(seed, 0, -4, _FINISH_ONE_IN) else _HOPELESS
    recorded, score = 0, 0
    for number in range(_MAX_TURNS):
        count = generate(work, 0, own, enemy, kings)
        if count == 0 or count_bits(own | enemy) <= work.tablebase_pieces:
            score = exact_score(work, 0, own, enemy, kings) if count else -WIN
            break
        move = work.moves[0, _roll(seed, number, -2, count)]
        if number >= random_turns:
            turn = turns[recorded]
            turn.own, turn.enemy, turn.kings, turn.is_quiet = own, enemy, kings, move <= ROUTE
            turn.label, turn.is_slip = math.nan, _roll(seed, number, -3, _SLIP_ONE_IN) == 0
            turn.score, turn.is_searched = 0, count > 1
            recorded += 1
            if count > 1:  # A forced move needs no search: it takes the next position's label.
                work.root_count, work.depth = count, 0
                for index in range(count):
                    work.roots[index].move = work.moves[0, index]
                    work.roots[index].bonus = _roll(seed, number, index, _NOISE)
                deepen(work, own, enemy, kings, quiet, 30, nodes)
                best = work.roots[work.ranking[0]]
                score, move = best.score, move if turn.is_slip else best.move
                turn.label, turn.score = _expected(score), score
            score = -score
        for back in range(min(quiet + 1, MAX_PAST), 1, -1):
            work.keys[MAX_PAST - back] = work.keys[MAX_PAST - back + 1]
        work.keys[MAX_PAST - 1] = position_key(own, enemy, kings)
        quiet = quiet_after(work, kings, quiet, move)
        own, enemy, kings = play(own, enemy, kings, move)
        if abs(score) > enough:
            break
        if quiet >= _SHUFFLING and count > 1:
            score = score * 2 // 3
            break
    _label(work, turns[:recorded], _expected(score), proven_pieces)
    return recorded


@kernel(numba.void(WORKSPACE, INT, INT, INT, _TURNS, _SAMPLES))
def _fill(work: Workspace, seed: int, nodes: int, proven_pieces: int, turns: Array, samples: Array) -> None:
    kept, games = 0, 0
    while kept < len(samples) and not work.stop:
        games += 1
        for index in range(_play_game(work, mix(seed) + games, nodes, proven_pieces, turns)):
            # The search never evaluates a position with a capture pending.
            if turns[index].is_quiet and kept < len(samples):
                turn, sample = turns[index], samples[kept]
                sample.own, sample.enemy, sample.kings = turn.own, turn.enemy, turn.kings
                sample.label, sample.score, sample.is_searched = turn.label, turn.score, turn.is_searched
                kept += 1


def play_games(work: Workspace, seed: int, nodes: int, proven_pieces: int, wanted: int) -> Array:
    """Samples from new games. With up to `proven_pieces`, the tablebase corrects a label."""
    samples = np.zeros(wanted, SAMPLE)
    _fill(work, seed, nodes, proven_pieces, np.zeros(_MAX_TURNS, _TURN), samples)
    return samples
