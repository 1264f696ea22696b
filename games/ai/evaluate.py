"""What a quiet position is worth to the side to move: its material, corrected by a small network."""

from typing import Any

from games.ai import features, simd
from games.ai.features import DIAMOND, DIAMONDS, ENEMY_SHIFT, FILLING_OF, HIGH_CORNER, LOW_CORNER
from games.ai.jit import INT, count_bits, helper, kernel, lowest_bit
from games.ai.rule_of_thumb import rule_of_thumb
from games.ai.scores import FLYING_KING, INFINITY, MAN, STEPPING_KING
from games.ai.tablebase.material import SHIPPED_PIECES
from games.ai.workspace import WORKSPACE, Workspace

_MOST = 5_000
_BARE_BOARD = 4
_FILLINGS = len(features.FILLINGS)


@helper
def material(own: int, enemy: int, kings: int, flying: int) -> int:
    crown = (FLYING_KING if flying else STEPPING_KING) - MAN
    pieces = count_bits(own) - count_bits(enemy)
    return MAN * pieces + crown * (count_bits(own & kings) - count_bits(enemy & kings))


@helper
def diamond_row(number: int, own: int, enemy: int) -> int:
    shift = DIAMONDS[number]
    return int(
        number * _FILLINGS + FILLING_OF[own >> shift & DIAMOND | (enemy >> shift & DIAMOND) << ENEMY_SHIFT]
    )


@helper
def corner_row(own: int, enemy: int) -> int:
    low = (own >> LOW_CORNER & 1) + 2 * (enemy >> LOW_CORNER & 1)
    return features.CORNER_ROWS + 3 * low + (own >> HIGH_CORNER & 1) + 2 * (enemy >> HIGH_CORNER & 1)


@helper
def king_row(bit: int, own: int) -> int:
    return (features.OWN_KING_ROWS if own >> bit & 1 else features.ENEMY_KING_ROWS) + bit


@helper
def _first_layer(rows: Any, own: int, enemy: int, kings: int) -> Any:
    total = simd.load(rows, corner_row(own, enemy))
    for number in range(len(DIAMONDS)):
        total = simd.add(total, simd.load(rows, diamond_row(number, own, enemy)))
    while kings:
        total = simd.add(total, simd.load(rows, king_row(lowest_bit(kings), own)))
        kings &= kings - 1
    return simd.rectify(total)


@kernel(INT(WORKSPACE, INT, INT, INT))
def evaluate(work: Workspace, own: int, enemy: int, kings: int) -> int:
    phase = features.PHASE_OF[count_bits(own | enemy)]
    hidden = _first_layer(work.first_layer[phase], own, enemy, kings)
    correction = 0
    for unit in range(features.SECOND):
        activity = simd.dot(hidden, simd.load(work.second_layer[phase], unit)) >> features.FIRST_BITS
        correction += max(activity + work.second_bias[phase, unit], 0) * work.output_layer[phase, unit]
    score = material(own, enemy, kings, work.flying) + (MAN * correction >> 2 * features.WEIGHT_BITS)
    return max(-_MOST, min(score, _MOST))


@helper
def _estimate(work: Workspace, own: int, enemy: int, kings: int, key: int) -> int:
    # The network has not learned the endings that the tablebase covers.
    if not work.uses_network or count_bits(own | enemy) <= SHIPPED_PIECES:
        if work.counts_pieces:
            return MAN * (count_bits(own) - count_bits(enemy))
        return rule_of_thumb(work, own, enemy, kings)
    # The search comes back to most positions, so their values are kept: 48 bits of key and 16 of value.
    slot = key & len(work.evaluations) - 1
    entry = work.evaluations[slot]
    if entry >> 16 != key >> 16:
        entry = work.evaluations[slot] = key >> 16 << 16 | evaluate(work, own, enemy, kings) + INFINITY
    return int(entry & 0xFFFF) - INFINITY


@helper
def static_score(work: Workspace, ply: int, own: int, enemy: int, kings: int, quiet: int, key: int) -> int:
    """The value as the search uses it, with contempt and the draw count."""
    # A full board gives the opponent more ways to go wrong.
    bias = work.contempt * (count_bits(own | enemy) - _BARE_BOARD) >> 2
    score = _estimate(work, own, enemy, kings, key) + (-bias if ply & 1 else bias)
    # A lead fades as the draw nears, so the leader seeks to reset the count and the other to run it out.
    return int(score * (1 - work.fade_a_turn * quiet))
