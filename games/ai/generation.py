"""Lists the legal moves on bitboards. A property test holds it equal to the referee."""

from games.ai.bitboards import (
    BACKWARD,
    BOARD,
    FAR_ROW,
    FORWARD,
    LONG,
    NATIONAL,
    SHORT,
    STEPS,
    behind,
    can_capture,
    men_may_take,
    shift,
    slide,
)
from games.ai.encoding import BIT_NUMBER, CAPTURED_SHIFT, CROWNS, ORIGIN_SHIFT
from games.ai.jit import INT, assume, count_bits, helper, kernel, lowest_bit
from games.ai.rules import A_KING, A_KING_FIRST, A_PIECE, BY_A_KING
from games.ai.workspace import MAX_MOVES, WORKSPACE, Workspace


@helper
def _barred_landings(first: int, step: int, enemy: int, empty: int) -> int:
    """Of the squares behind its victim, a flying king must choose one from which it can capture again."""
    landings, onward = slide(first, empty, step), 0
    for way in STEPS:
        onward |= slide(shift(shift(empty, way) & enemy, way) & empty, empty, way)
    return ~onward if landings & onward else 0


@helper
def _rank_after(work: Workspace, rank: int, move: int, victim: int) -> int:
    for_a_king = A_KING + (A_KING_FIRST >> count_bits(move >> CAPTURED_SHIFT))
    return rank + A_PIECE + (for_a_king if victim & work.kings else 0)


@helper
def _add_capture(work: Workspace, ply: int, count: int, move: int, rank: int) -> int:
    if NATIONAL:
        rank &= work.rank_fields
        if rank < work.highest_rank:
            return count
        if rank > work.highest_rank:
            work.highest_rank, count = rank, 0
    if count == MAX_MOVES:
        return count
    assume((ply | count) >= 0)
    work.moves[ply, count] = move
    return count + 1


@kernel(INT(WORKSPACE, INT, INT, INT, INT, INT, INT, INT, INT, INT))
def _add_chains(
    work: Workspace,
    ply: int,
    count: int,
    move: int,
    enemy: int,
    empty: int,
    directions: int,
    flies: int,
    rank: int,
    followed: int,
) -> int:
    """Add every way to finish the capture begun in `move`. Jumped pieces stay in the way.

    A king that goes straight on takes the same pieces wherever it lands between two of them. So the
    national games follow that step from the nearest landing only, and `followed` tells the others.
    """
    here = 1 << (move & BIT_NUMBER)
    if NATIONAL and work.crowns_in_passing and here & FAR_ROW and not rank & BY_A_KING:
        move, directions, flies = move | CROWNS, 4, work.flying
    if NATIONAL and flies:
        work.nodes += 1  # A king can have thousands of routes, and the search's limit must bound its time.
    finished = True
    for direction in range(directions):
        step = STEPS[direction]
        victim = shift(here, step)
        while flies and victim & empty:
            victim = shift(victim, step)
        victim &= enemy
        landing, barred = shift(victim, step) & empty, 0
        if NATIONAL and flies and landing and work.kings_land_to_capture:
            barred = _barred_landings(landing, step, enemy ^ victim, empty)
        if NATIONAL and landing and step == followed:
            finished, landing = False, 0
        nearest = landing
        while landing:
            finished = False
            if not landing & barred:
                longer = move & ~BIT_NUMBER | victim << CAPTURED_SHIFT | lowest_bit(landing)
                higher = _rank_after(work, rank, move, victim) if NATIONAL else rank
                straight_on = step * (landing != nearest)
                count = _add_chains(
                    work, ply, count, longer, enemy ^ victim, empty, directions, flies, higher, straight_on
                )
            landing = shift(landing, step) & empty if flies else 0
    return _add_capture(work, ply, count, move, rank) if finished and move >> CAPTURED_SHIFT else count


@helper
def lone_jump(work: Workspace, own: int, enemy: int, kings: int) -> int:
    """The move, where all that can be played is one short jump; and else 0. Most captures are like that."""
    if (work.flying and own & kings) or (NATIONAL and not work.men_capture_kings and kings):
        return 0
    empty, any_way = BOARD & ~(own | enemy), -1 if NATIONAL and work.men_capture_backward else kings
    # Where a jump lands, in each of the four directions.
    first, second = (own << SHORT & enemy) << SHORT & empty, (own << LONG & enemy) << LONG & empty
    third = ((own & any_way) >> SHORT & enemy) >> SHORT & empty
    fourth = ((own & any_way) >> LONG & enemy) >> LONG & empty
    jumps = count_bits(first) + count_bits(second) + count_bits(third) + count_bits(fourth)
    landing, victim = (
        first | second | third | fourth,
        first >> SHORT | second >> LONG | third << SHORT | fourth << LONG,
    )
    origin = 2 * lowest_bit(victim) - lowest_bit(landing) & BIT_NUMBER
    turns_back = landing * (any_way >> origin & 1)
    onward = (behind(landing, enemy, FORWARD) | behind(turns_back, enemy, BACKWARD)) & empty
    if jumps != 1 or onward or (NATIONAL and landing & FAR_ROW):
        return 0
    return victim << CAPTURED_SHIFT | origin << ORIGIN_SHIFT | lowest_bit(landing)


@kernel(INT(WORKSPACE, INT, INT, INT, INT))
def add_captures(work: Workspace, ply: int, own: int, enemy: int, kings: int) -> int:
    empty, prey = BOARD & ~(own | enemy), men_may_take(work, enemy, kings)
    # A man that can jump forward stands where a jump backward from an empty square would land.
    able_kings = (
        kings if work.flying else kings & (behind(empty, enemy, BACKWARD) | behind(empty, enemy, FORWARD))
    )
    candidates, backward, count = own & (behind(empty, prey, BACKWARD) | able_kings), 0, 0
    if NATIONAL:
        work.kings, work.highest_rank, backward = kings, 0, work.men_capture_backward
        candidates |= own & behind(empty, prey, FORWARD) if backward else 0
    while candidates:
        origin = lowest_bit(candidates)
        candidates &= candidates - 1
        is_king = kings >> origin & 1
        start, vacated = origin << ORIGIN_SHIFT | origin, empty | 1 << origin
        victims, directions, flies = (
            enemy if is_king else prey,
            2 << (is_king | backward),
            is_king & work.flying,
        )
        rank = is_king * BY_A_KING
        count = _add_chains(work, ply, count, start, victims, vacated, directions, flies, rank, 0)
    return count


@helper
def _add_steps(work: Workspace, ply: int, count: int, movers: int, empty: int, step: int, flies: int) -> int:
    distance = step
    targets = shift(movers, step) & empty
    while targets:
        remaining = targets
        while remaining:
            target = lowest_bit(remaining)
            remaining &= remaining - 1
            assume(count >= 0)
            work.moves[ply, count] = (target - distance) << ORIGIN_SHIFT | target
            count += 1
        targets = shift(targets, step) & empty if flies else 0
        distance += step
    return count


@helper
def add_quiet_moves(work: Workspace, ply: int, own: int, enemy: int, kings: int) -> int:
    empty = BOARD & ~(own | enemy)
    count = _add_steps(work, ply, 0, own & ~kings, empty, SHORT, 0)
    count = _add_steps(work, ply, count, own & ~kings, empty, LONG, 0)
    if own & kings:
        for step in STEPS:
            count = _add_steps(work, ply, count, own & kings, empty, step, work.flying)
    return count


@kernel(INT(WORKSPACE, INT, INT, INT, INT))
def generate(work: Workspace, ply: int, own: int, enemy: int, kings: int) -> int:
    """Write the legal moves to `work.moves[ply]`, and return how many there are."""
    assume(ply >= 0)
    if not can_capture(work, own, enemy, kings):
        return add_quiet_moves(work, ply, own, enemy, kings)
    move = work.moves[ply, 0] = lone_jump(work, own, enemy, kings)
    return 1 if move else add_captures(work, ply, own, enemy, kings)
