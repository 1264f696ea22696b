"""How far a decided ending is from a reset of the draw count. It compiles when a game first needs it."""

from games.ai.bitboards import can_capture, play, quiet_after
from games.ai.generation import generate
from games.ai.jit import INT, kernel, read_int8
from games.ai.scores import WIN
from games.ai.tablebase.files import Part
from games.ai.tablebase.probe import exact_score, locate, stored_score
from games.ai.workspace import WORKSPACE, Workspace


@kernel(INT(WORKSPACE, INT, INT, INT, INT))
def turns_to_reset(work: Workspace, ply: int, own: int, enemy: int, kings: int) -> int:
    """In a won or lost position: the turns, with best play, until the count is reset or the game ends."""
    if can_capture(work, own, enemy, kings):
        return 1
    if stored_score(work, own, enemy, kings) < 0:
        block, place = locate(work, Part.RESETS, own, enemy, kings)
        return -1 - read_int8(block + place) if block else 0
    fewest = WIN
    for index in range(generate(work, ply, own, enemy, kings)):
        move = work.moves[ply, index]
        mine, theirs, crowned = play(own, enemy, kings, move)
        if exact_score(work, ply + 1, mine, theirs, crowned) < 0:
            if not quiet_after(work, kings, 0, move):
                return 1
            fewest = min(fewest, 1 + turns_to_reset(work, ply + 1, mine, theirs, crowned))
    return fewest
