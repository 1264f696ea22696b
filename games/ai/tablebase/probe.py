"""The kernels that look a position up. They need `blocks.attached`, and take every draw count as 0."""

from games.ai.bitboards import can_capture, play
from games.ai.builds import constant
from games.ai.generation import generate
from games.ai.jit import INT, call_address, count_bits, helper, kernel, read_int8, read_int32, read_int64
from games.ai.scores import PROVEN, WIN
from games.ai.tablebase.blocks import block_count, first_blocks
from games.ai.tablebase.files import BLOCK_BITS, LENGTH_CODES, RUN_LENGTHS, STRETCH_BITS, Part
from games.ai.tablebase.index import index_of, material_number
from games.ai.workspace import WORKSPACE, Workspace

_BLOCKS = constant(block_count)
_FIRST_BLOCK = constant(first_blocks)


@helper
def locate(work: Workspace, part: Part, own: int, enemy: int, kings: int) -> tuple[int, int]:
    """The address of the position's block, or 0 if it cannot be read; and its place in that block."""
    index = index_of(own, enemy, kings)
    slot = part * _BLOCKS + _FIRST_BLOCK[material_number(own, enemy, kings)] + (index >> BLOCK_BITS)
    address = read_int64(work.block_addresses + 8 * slot) or call_address(work.block_loader, slot)
    return address, index & (1 << BLOCK_BITS) - 1


@helper
def stored_score(work: Workspace, own: int, enemy: int, kings: int) -> int:
    is_timed = count_bits(own | enemy) <= work.timed_pieces
    block, place = locate(work, Part.ENDS if is_timed else Part.RESULTS, own, enemy, kings)
    if not block:
        return 0
    if is_timed:
        to_end = read_int8(block + place)
        if to_end == 0:
            return 0
        return WIN - to_end if to_end > 0 else -1 - to_end - WIN
    address = block + read_int32(block + 4 * (place >> STRETCH_BITS))
    ahead = place & (1 << STRETCH_BITS) - 1
    while True:
        run = read_int8(address) & 0xFF
        address, ahead = address + 1, ahead - RUN_LENGTHS[run]
        if ahead < 0:
            return (run // LENGTH_CODES - 1) * PROVEN


@kernel(INT(WORKSPACE, INT, INT, INT, INT))
def exact_score(work: Workspace, ply: int, own: int, enemy: int, kings: int) -> int:
    """Turns are counted from this position. It uses the move lists from `ply` on."""
    if not own:
        return -WIN
    if not can_capture(work, own, enemy, kings):
        return stored_score(work, own, enemy, kings)
    if work.standard_draws and count_bits(own | enemy) == 2:
        return 0
    best = -WIN
    for index in range(generate(work, ply, own, enemy, kings)):
        mine, theirs, crowned = play(own, enemy, kings, work.moves[ply, index])
        best = max(best, -exact_score(work, ply + 1, mine, theirs, crowned))
    return best - (best > 0) + (best < 0)
