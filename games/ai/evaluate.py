"""What a quiet position is worth to the side to move: its material, corrected by a small network."""

from typing import Any

from games.ai import simd
from games.ai.jit import INT, count_bits, helper, kernel, lowest_bit
from games.ai.scores import FLYING_KING, MAN, STEPPING_KING
from games.ai.workspace import INPUTS, PLANE, SECOND, WEIGHT_BITS, WORKSPACE, Workspace

_MOST = 5_000


@helper
def material(own: int, enemy: int, kings: int, flying: int) -> int:
    crown = (FLYING_KING if flying else STEPPING_KING) - MAN
    pieces = count_bits(own) - count_bits(enemy)
    return MAN * pieces + crown * (count_bits(own & kings) - count_bits(enemy & kings))


@helper
def _add_pieces(work: Workspace, total: Any, plane: int, pieces: int) -> Any:
    while pieces:
        total = simd.add(total, simd.load(work.first_layer, plane * PLANE + lowest_bit(pieces)))
        pieces &= pieces - 1
    return total


@kernel(INT(WORKSPACE, INT, INT, INT))
def evaluate(work: Workspace, own: int, enemy: int, kings: int) -> int:
    total = simd.load(work.first_layer, INPUTS)  # The last row is the bias.
    total = _add_pieces(work, total, 0, own & ~kings)
    total = _add_pieces(work, total, 1, enemy & ~kings)
    total = _add_pieces(work, total, 2, own & kings)
    total = _add_pieces(work, total, 3, enemy & kings)
    hidden = simd.rectify(total)
    correction = 0
    for unit in range(SECOND):
        activity = (simd.dot(hidden, simd.load(work.second_layer, unit)) >> WEIGHT_BITS) + work.second_bias[
            unit
        ]
        correction += max(activity, 0) * work.output_layer[unit]
    score = material(own, enemy, kings, work.flying) + (MAN * correction >> 2 * WEIGHT_BITS)
    return max(-_MOST, min(score, _MOST))
