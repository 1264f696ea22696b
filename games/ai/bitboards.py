"""Moves on bitboards: what they lead to, and whether there are any."""

from games.ai.builds import constant
from games.ai.encoding import BIT_NUMBER, CAPTURED_SHIFT, CROWNS, ORIGIN_SHIFT, ROUTE
from games.ai.jit import helper, reverse_bits
from games.ai.workspace import Workspace

NATIONAL = constant(lambda build: build.is_national)
BOARD = constant(lambda build: build.geometry.board)
FAR_ROW = constant(lambda build: build.geometry.far_row)
_TOP_BIT = constant(lambda build: build.geometry.top_bit)
# Shifts along the diagonals; a man steps by the first two.
SHORT = constant(lambda build: build.geometry.short_step)
LONG = constant(lambda build: build.geometry.long_step)
STEPS = constant(lambda build: (step := build.geometry.short_step, step + 1, -step, -step - 1))
FORWARD, BACKWARD = 1, -1


@helper
def shift(squares: int, step: int) -> int:
    return squares << step if step > 0 else squares >> -step


@helper
def turn_board(squares: int) -> int:
    return reverse_bits(squares) >> (63 - _TOP_BIT) & BOARD


@helper
def _turned_square(bit: int) -> int:
    return 1 << _TOP_BIT >> (bit & BIT_NUMBER)


@helper
def play(own: int, enemy: int, kings: int, move: int) -> tuple[int, int, int]:
    """The position after a move, turned for the side that moves next."""
    origin = 1 << (move >> ORIGIN_SHIFT & BIT_NUMBER)
    target = 1 << (move & BIT_NUMBER)
    captured = move >> CAPTURED_SHIFT
    crown = target if kings & origin or (NATIONAL and move & CROWNS) else target & FAR_ROW
    if not captured:
        # Turning is slow, and this way it need not wait until the move is chosen.
        origin, target = _turned_square(move >> ORIGIN_SHIFT), _turned_square(move)
        crowned = turn_board(kings) & ~origin | target * (crown != 0)
        return turn_board(enemy), turn_board(own) ^ origin ^ target, crowned
    return (
        turn_board(enemy ^ captured),
        turn_board(own & ~origin | target),
        turn_board(kings & ~(origin | captured) | crown),
    )


@helper
def quiet_after(work: Workspace, kings: int, quiet: int, move: int) -> int:
    """The turns counted toward the automatic draw, once this move is played."""
    king_moved = kings >> (move >> ORIGIN_SHIFT & BIT_NUMBER) & 1
    # A national game counts men's moves only in an ending, and there a crowning starts the count again.
    men_count = work.men_are_quiet and not (NATIONAL and FAR_ROW >> (move & BIT_NUMBER) & 1)
    return quiet + 1 if move <= ROUTE and (men_count or king_moved) else 0


@helper
def slide(squares: int, empty: int, step: int) -> int:
    """The squares, with the open runs that lead from them."""
    front = squares
    while front:
        front = shift(front, step) & empty
        squares |= front
    return squares


@helper
def behind(squares: int, victims: int, way: int) -> int:
    """Where short jumps from these squares would land, forward or backward."""
    short, long = way * SHORT, way * LONG
    return shift(shift(squares, short) & victims, short) | shift(shift(squares, long) & victims, long)


@helper
def men_may_take(work: Workspace, enemy: int, kings: int) -> int:
    return enemy & ~kings if NATIONAL and not work.men_capture_kings else enemy


@helper
def can_capture(work: Workspace, own: int, enemy: int, kings: int) -> bool:
    empty, own_kings, prey = BOARD & ~(own | enemy), own & kings, men_may_take(work, enemy, kings)
    landings = behind(own, prey, FORWARD) | behind(own_kings, enemy, BACKWARD)
    if NATIONAL:
        landings |= behind(own_kings, enemy, FORWARD)
        landings |= behind(own, prey, BACKWARD) if work.men_capture_backward else 0
    if work.flying and own_kings:
        for step in STEPS:
            landings |= shift(shift(slide(own_kings, empty, step), step) & enemy, step)
    return landings & empty != 0


@helper
def can_step(own: int, enemy: int, kings: int) -> bool:
    own_kings = own & kings
    return (own << SHORT | own << LONG | own_kings >> SHORT | own_kings >> LONG) & BOARD & ~(own | enemy) != 0
