"""Runs the network. Its sums are kept from one position to the next, and updated where that is less work."""

from typing import Any

from games.ai import simd
from games.ai.builds import constant
from games.ai.features import (
    DOWNSIDE,
    FILLINGS,
    LARGEST_SUM,
    NETWORK,
    OUTPUT_BITS,
    OUTPUTS,
    PHASES,
    PIECES_A_PHASE,
    ROW_BITS,
    UPSIDE,
    VALUE,
    inputs_of,
)
from games.ai.jit import count_bits, helper, lowest_bit, record_reader
from games.ai.scores import MAN
from games.ai.workspace import Workspace

_FILLINGS = len(FILLINGS)
_OF_PATTERNS, _OF_KINGS = 0, 1
_SQUARES_OF_A_MOVE = 2
_network_at = record_reader(NETWORK)

PATTERNS = constant(lambda build: len(inputs_of(build).patterns))
_MASKS = constant(lambda build: inputs_of(build).masks)
_EVERY_MASK = constant(lambda build: tuple(inputs_of(build).masks))
_SHIFTS = constant(lambda build: inputs_of(build).shifts)
_TABLE_STARTS = constant(lambda build: inputs_of(build).table_starts)
_IN_BASE_3 = constant(lambda build: inputs_of(build).in_base_3)
_KING_ROWS = constant(lambda build: inputs_of(build).king_rows)


@helper
def pattern_row(number: int, own: int, enemy: int) -> int:
    mask, shift, table = _MASKS[number], _SHIFTS[number] & 63, _TABLE_STARTS[number]
    mine = _IN_BASE_3[table + ((own & mask) >> shift) & 0xFFFF]
    theirs = _IN_BASE_3[table + ((enemy & mask) >> shift) & 0xFFFF]
    return int(number * _FILLINGS + mine + 2 * theirs)


@helper
def king_row(bit: int, own_kings: int, enemy_kings: int) -> int:
    """With no king on this square, it is a row of zeros."""
    return _KING_ROWS + 3 * bit + (own_kings >> bit & 1) + 2 * (enemy_kings >> bit & 1)


@helper
def phase_of(pieces: int) -> int:
    return min(max(count_bits(pieces) - 1, 0) // PIECES_A_PHASE, PHASES - 1)


@helper
def _pattern_sums(summed: Any, rows: Any, first: int, second: int) -> Any:
    """One move on from the last position, they are updated. Further away, most of the patterns differ."""
    moved = first ^ summed.first | second ^ summed.second
    if count_bits(moved) <= _SQUARES_OF_A_MOVE:
        sums, changed = simd.load(summed.sums, _OF_PATTERNS), simd.meeting(_EVERY_MASK, moved)
        while changed:
            number = lowest_bit(changed)
            changed &= changed - 1
            sums = simd.subtract(sums, simd.load(rows, summed.rows[number]))
            row = summed.rows[number] = pattern_row(number, first, second)
            sums = simd.add(sums, simd.load(rows, row))
    else:
        sums = simd.load(rows, _KING_ROWS)
        for number in range(PATTERNS):
            row = summed.rows[number] = pattern_row(number, first, second)
            sums = simd.add(sums, simd.load(rows, row))
    simd.store(summed.sums, _OF_PATTERNS, sums)
    return sums


@helper
def _king_sums(summed: Any, rows: Any, first: int, second: int) -> Any:
    """Of the two sides' kings."""
    sums = simd.load(summed.sums, _OF_KINGS)
    old_first, old_second = summed.first & summed.kings, summed.second & summed.kings
    changed = first ^ old_first | second ^ old_second
    while changed:
        bit = lowest_bit(changed)
        changed &= changed - 1
        sums = simd.subtract(sums, simd.load(rows, king_row(bit, old_first, old_second)))
        sums = simd.add(sums, simd.load(rows, king_row(bit, first, second)))
        simd.store(summed.sums, _OF_KINGS, sums)
    return sums


@helper
def _updated_sums(work: Workspace, rows: Any, first: int, second: int, kings: int) -> Any:
    summed = work.summed
    patterns = _pattern_sums(summed, rows, first, second)
    sums = simd.add(patterns, _king_sums(summed, rows, first & kings, second & kings))
    summed.first, summed.second, summed.kings = first, second, kings
    return sums


@helper
def _output(weights: Any, row: int, activity: Any) -> int:
    return MAN * simd.dot(activity, simd.load(weights, row)) >> 2 * ROW_BITS + OUTPUT_BITS


@helper
def outputs(work: Workspace, mover: int, first: int, second: int, kings: int) -> tuple[int, int, int]:
    """In hundredths of a man, for the side `mover`: 0 or 1. The board is as the first side sees it."""
    network = _network_at(work.network)
    sums = simd.clamp(_updated_sums(work, network.rows, first, second, kings), LARGEST_SUM)
    activity, start = simd.multiply(sums, sums), (2 * phase_of(first | second) + mover) * OUTPUTS
    return (
        _output(network.outputs, start + VALUE, activity),
        _output(network.outputs, start + DOWNSIDE, activity),
        _output(network.outputs, start + UPSIDE, activity),
    )
