"""Move generation on bitboards. A property test holds it equal to the referee's."""

from games.ai.encoding import BIT_NUMBER, BOARD, CAPTURED_SHIFT, FAR_ROW, ORIGIN_SHIFT, ROUTE, TOP_BIT
from games.ai.jit import INT, helper, kernel, lowest_bit, reverse_bits
from games.ai.workspace import MAX_MOVES, WORKSPACE, Workspace

# Shifts along the diagonals; a man uses the first two.
STEPS = (4, 5, -4, -5)


@helper
def shift(squares: int, step: int) -> int:
    return squares << step if step > 0 else squares >> -step


@helper
def turn_board(squares: int) -> int:
    return reverse_bits(squares) >> (63 - TOP_BIT) & BOARD


@helper
def play(own: int, enemy: int, kings: int, move: int) -> tuple[int, int, int]:
    """The position after a move, turned for the side that moves next."""
    origin = 1 << (move >> ORIGIN_SHIFT & BIT_NUMBER)
    target = 1 << (move & BIT_NUMBER)
    captured = move >> CAPTURED_SHIFT
    crown = target if kings & origin else target & FAR_ROW
    return (
        turn_board(enemy ^ captured),
        turn_board(own & ~origin | target),
        turn_board(kings & ~(origin | captured) | crown),
    )


@helper
def quiet_after(work: Workspace, kings: int, quiet: int, move: int) -> int:
    """The turns counted toward the automatic draw, once this move is played."""
    king_moved = kings >> (move >> ORIGIN_SHIFT & BIT_NUMBER) & 1
    return quiet + 1 if move <= ROUTE and (work.standard_draws or king_moved) else 0


@helper
def _slide(squares: int, empty: int, step: int) -> int:
    """The squares, with the open runs that lead from them."""
    front = squares
    while front:
        front = shift(front, step) & empty
        squares |= front
    return squares


@helper
def can_capture(own: int, enemy: int, kings: int, flying: int) -> bool:
    empty = BOARD & ~(own | enemy)
    own_kings = own & kings
    landings = ((own << 4 & enemy) << 4) | ((own << 5 & enemy) << 5)
    landings |= ((own_kings >> 4 & enemy) >> 4) | ((own_kings >> 5 & enemy) >> 5)
    if flying and own_kings:
        for step in STEPS:
            landings |= shift(shift(_slide(own_kings, empty, step), step) & enemy, step)
    return landings & empty != 0


@helper
def is_threatened(own: int, enemy: int, kings: int, flying: int) -> bool:
    empty = BOARD & ~(own | enemy)
    theirs = enemy & kings
    landings = ((enemy >> 4 & own) >> 4) | ((enemy >> 5 & own) >> 5)
    landings |= ((theirs << 4 & own) << 4) | ((theirs << 5 & own) << 5)
    if flying and theirs:
        for step in STEPS:
            landings |= shift(shift(_slide(theirs, empty, step), step) & own, step)
    return landings & empty != 0


@helper
def can_step(own: int, enemy: int, kings: int) -> bool:
    own_kings = own & kings
    return (own << 4 | own << 5 | own_kings >> 4 | own_kings >> 5) & BOARD & ~(own | enemy) != 0


@kernel(INT(WORKSPACE, INT, INT, INT, INT, INT, INT, INT))
def _add_chains(
    work: Workspace, ply: int, count: int, move: int, enemy: int, empty: int, directions: int, flies: int
) -> int:
    """Add every way to finish the capture begun in `move`. Jumped pieces stay in the way."""
    here = 1 << (move & BIT_NUMBER)
    finished = True
    for direction in range(directions):
        step = STEPS[direction]
        victim = shift(here, step)
        while flies and victim & empty:
            victim = shift(victim, step)
        victim &= enemy
        landing = shift(victim, step) & empty
        while landing:
            finished = False
            longer = move & ~BIT_NUMBER | victim << CAPTURED_SHIFT | lowest_bit(landing)
            count = _add_chains(work, ply, count, longer, enemy ^ victim, empty, directions, flies)
            landing = shift(landing, step) & empty if flies else 0
    if finished and move >> CAPTURED_SHIFT and count < MAX_MOVES:
        work.moves[ply, count] = move
        count += 1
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
            work.moves[ply, count] = (target - distance) << ORIGIN_SHIFT | target
            count += 1
        targets = shift(targets, step) & empty if flies else 0
        distance += step
    return count


@kernel(INT(WORKSPACE, INT, INT, INT, INT))
def generate(work: Workspace, ply: int, own: int, enemy: int, kings: int) -> int:
    """Write the legal moves to `work.moves[ply]`, and return how many there are."""
    empty = BOARD & ~(own | enemy)
    count = 0
    if can_capture(own, enemy, kings, work.flying):
        forward = (empty >> 4 & enemy) >> 4 | (empty >> 5 & enemy) >> 5
        candidates = own & (forward | kings)
        while candidates:
            origin = lowest_bit(candidates)
            candidates &= candidates - 1
            is_king = kings >> origin & 1
            start = origin << ORIGIN_SHIFT | origin
            vacated = empty | 1 << origin
            count = _add_chains(work, ply, count, start, enemy, vacated, 2 << is_king, is_king & work.flying)
        return count
    count = _add_steps(work, ply, count, own & ~kings, empty, 4, 0)
    count = _add_steps(work, ply, count, own & ~kings, empty, 5, 0)
    if own & kings:
        for step in STEPS:
            count = _add_steps(work, ply, count, own & kings, empty, step, work.flying)
    return count
