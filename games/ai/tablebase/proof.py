"""Proves a win in time under limits that run together, such as five moves against the long diagonal.

No table could hold every set of counts. But a count never helps the winner, so what is stored for counts of 0
bounds the result and its length. A search within those bounds settles the rest. `counts` says how one integer
holds them all.
"""

from typing import Any

import numba

from games.ai.bitboards import can_capture, play, quiet_after
from games.ai.encoding import ROUTE
from games.ai.generation import generate
from games.ai.jit import INT, count_bits, helper, kernel, read_int8
from games.ai.scores import WIN
from games.ai.tablebase.counts import LIMITS, ONES, PLENTY, QUIET, TO_END, Limits
from games.ai.tablebase.files import Part
from games.ai.tablebase.index import index_of, material_number
from games.ai.tablebase.probe import exact_score, locate
from games.ai.transposition import mix, position_key
from games.ai.workspace import WORKSPACE, Workspace

Array = Any

_TOP_BITS = ONES << 7
# Added to a position's key, for what is known of its failure.
_FAILED = 2


@helper
def _short_of(left: int, needed: int) -> int:
    """The mask of the counts that have fewer turns left than are needed."""
    return (~((left | _TOP_BITS) - needed) >> 7 & ONES) * 0xFF


@helper
def _blend(mask: int, these: int, others: int) -> int:
    return these & mask | others & ~mask


@helper
def _running(limits: Limits, own: int, enemy: int, kings: int, started: int) -> int:
    """The mask of the limits that cover this position."""
    material = material_number(own, enemy, kings)
    own_is_on, enemy_is_on = min(own & limits.long_diagonal, 1), min(enemy & limits.long_diagonal, 1)
    if_started = limits.covering[material, own_is_on, enemy_is_on, 1]
    return int(limits.covering[material, own_is_on, enemy_is_on, 0] | if_started & started)


@helper
def _least_needed(work: Workspace, counts: int, own: int, enemy: int, kings: int) -> int:
    """In a lost position: each of these counts must last at least until the next capture or man's move."""
    if can_capture(work, own, enemy, kings):
        return ONES
    block, place = locate(work, Part.RESETS, own, enemy, kings)
    return _blend(counts, (-1 - read_int8(block + place)) * ONES, ONES) if block else ONES


@helper
def _look_up(work: Workspace, ply: int, own: int, enemy: int, kings: int, sign: int, left: int) -> int:
    """As `_prove`, where every count is 0 and so the tablebase is exact."""
    score = sign * exact_score(work, ply, own, enemy, kings)
    if score <= 0:
        return ~PLENTY
    turns = WIN - score
    return turns if turns <= left & TO_END else ~_blend(TO_END, turns - 1, PLENTY)


@helper
def _remember(work: Workspace, key: int, turns: int) -> None:
    slot = key & len(work.proofs) - 2
    if not work.stop:  # Or a file could not be read, and nothing has been proven.
        work.proofs[slot], work.proofs[slot + 1] = key, turns


@helper
def _recall(work: Workspace, key: int, otherwise: int) -> int:
    slot = key & len(work.proofs) - 2
    return int(work.proofs[slot + 1]) if work.proofs[slot] == key else otherwise


@kernel(INT(WORKSPACE, LIMITS, INT, INT, INT, INT, INT, INT, INT))
def _prove(
    work: Workspace,
    limits: Limits,
    ply: int,
    own: int,
    enemy: int,
    kings: int,
    sign: int,
    started: int,
    left: int,
) -> int:
    """Whether the mover wins, for a `sign` of 1, or loses, for -1, in the turns that are `left`.

    If so, it returns the turns that the proof needs. If not, it returns the complement of the most turns
    that are known to be too few. Either way the answer serves for other counts too.
    """
    score = sign * exact_score(work, ply, own, enemy, kings)
    if score <= 0:
        return ~PLENTY
    turns = WIN - score
    if turns == 0:
        return 0
    running = _running(limits, own, enemy, kings, started)
    least = _least_needed(work, (QUIET | running) & limits.steady, own, enemy, kings) if sign < 0 else ONES
    least = _blend(TO_END, turns, least)
    short = _short_of(left, least)
    if short:
        blamed = short & ~TO_END or short
        return ~_blend((blamed & -blamed) * 0xFF, least - ONES, PLENTY)

    key = mix(position_key(own, enemy, kings) + running + limits.ruleset)
    # The stored length is usually right, and leaves the winner few moves to try.
    tried = _blend(TO_END, turns, left)
    while True:
        needed, too_few = _recall(work, key, PLENTY), _recall(work, key + _FAILED, 0)
        if not _short_of(tried, needed):
            return needed
        if _short_of(too_few, tried):
            needed, too_few, is_proven = 0, PLENTY, sign < 0
            for index in range(generate(work, ply, own, enemy, kings)):
                move = work.moves[ply, index]
                mine, theirs, crowned = play(own, enemy, kings, move)
                converts = move > ROUTE or count_bits(crowned) > count_bits(kings)
                going_on = running & ~limits.restarting if converts else running
                going_on &= _running(limits, mine, theirs, crowned, going_on)
                kept = TO_END | QUIET * quiet_after(work, kings, 0, move) | going_on
                later = _blend(kept, tried - ONES, limits.fresh)
                if converts and kept == TO_END:
                    found = _look_up(work, ply + 1, mine, theirs, crowned, -sign, later)
                else:
                    found = _prove(work, limits, ply + 1, mine, theirs, crowned, -sign, going_on, later)
                if found >= 0:
                    earlier = (found & kept) + ONES
                    needed = _blend(_short_of(needed, earlier), earlier, needed)
                else:
                    earlier = _blend(kept, ~found, PLENTY) + ONES
                    earlier -= earlier >> 7 & ONES
                    too_few = _blend(_short_of(earlier, too_few), earlier, too_few)
                if (found >= 0) != is_proven:
                    is_proven = not is_proven
                    break
            if is_proven:
                _remember(work, key, needed)
                return needed
            _remember(work, key + _FAILED, too_few)
        if not _short_of(too_few, left):
            return ~too_few
        tried = left


@kernel(INT(WORKSPACE, LIMITS, INT, INT, INT, INT, INT))
def score_in_time(
    work: Workspace, limits: Limits, own: int, enemy: int, kings: int, started: int, left: int
) -> int:
    """As `exact_score`, but for a game that has only these turns `left`."""
    work.stop, score = 0, 0
    sign = 1 if exact_score(work, 0, own, enemy, kings) > 0 else -1
    while True:
        needed = _prove(work, limits, 0, own, enemy, kings, sign, started, left)
        if needed < 0:
            return score
        turns = needed & TO_END
        score = sign * (WIN - turns)
        if turns < 2:
            return score
        left = _blend(TO_END, turns - 2, left)


@kernel(
    numba.void(WORKSPACE, LIMITS, numba.int64[:, ::1], numba.int8[::1], numba.int8[::1]), check_bounds=True
)
def apply_limits(work: Workspace, limits: Limits, positions: Array, to_end: Array, to_reset: Array) -> None:
    """Correct a slice's values, which were solved under the quiet limit alone."""
    for number in range(len(positions)):
        own, enemy, kings = positions[number, 0], positions[number, 1], positions[number, 2]
        score = score_in_time(work, limits, own, enemy, kings, 0, limits.fresh)
        place = index_of(own, enemy, kings)
        if score == 0:
            to_end[place] = to_reset[place] = 0
        else:
            to_end[place] = WIN - score if score > 0 else -1 - WIN - score
