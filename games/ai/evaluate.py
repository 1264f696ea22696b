"""What a quiet position is worth to the side to move: its material, corrected by the network."""

from games.ai.bitboards import turn_board
from games.ai.jit import count_bits, helper
from games.ai.network import outputs
from games.ai.rule_of_thumb import rule_of_thumb
from games.ai.scores import FLYING_KING, INFINITY, MAN, STEPPING_KING
from games.ai.transposition import recent
from games.ai.workspace import Workspace

_MOST = 5_000
_BARE_BOARD = 4
FADE_UNIT = 1 << 16
# What rules of thumb are taken to miss, either way.
_DOUBT = 60


@helper
def material(own: int, enemy: int, kings: int, flying: int) -> int:
    crown = (FLYING_KING if flying else STEPPING_KING) - MAN
    pieces = count_bits(own) - count_bits(enemy)
    return MAN * pieces + crown * (count_bits(own & kings) - count_bits(enemy & kings))


@helper
def evaluate(work: Workspace, ply: int, own: int, enemy: int, kings: int) -> tuple[int, int, int]:
    """The network's value, and how far below and above it a search's score may well lie."""
    # The board turns with every move, and the network's sums must not.
    first, second, crowned = own, enemy, kings
    if ply & 1:
        first, second, crowned = turn_board(enemy), turn_board(own), turn_board(kings)
    correction, downside, upside = outputs(work, ply & 1, first, second, crowned)
    value = material(own, enemy, kings, work.flying) + correction
    return max(-_MOST, min(value, _MOST)), max(0, min(downside, 255)), max(0, min(upside, 255))


@helper
def _estimate(work: Workspace, ply: int, own: int, enemy: int, kings: int, key: int) -> tuple[int, int, int]:
    # The network has not learned the endings that the tablebase covers.
    if not work.network or count_bits(own | enemy) <= work.shipped_pieces:
        if work.counts_pieces:
            return MAN * (count_bits(own) - count_bits(enemy)), _DOUBT, _DOUBT
        return rule_of_thumb(work, own, enemy, kings), _DOUBT, _DOUBT
    # The search comes back to most positions, so their estimates are kept under the key's high half.
    kept = recent(work, key)
    entry: int = kept.estimate
    if entry >> 32 == key >> 32:
        return (entry & 0xFFFF) - INFINITY, entry >> 16 & 255, entry >> 24 & 255
    value, downside, upside = evaluate(work, ply, own, enemy, kings)
    kept.estimate = key >> 32 << 32 | upside << 24 | downside << 16 | value + INFINITY
    return value, downside, upside


@helper
def static_score(
    work: Workspace, ply: int, own: int, enemy: int, kings: int, quiet: int, key: int
) -> tuple[int, int, int]:
    """The value as the search uses it, with contempt and the draw count; its downside; and its upside."""
    value, downside, upside = _estimate(work, ply, own, enemy, kings, key)
    # A full board gives the opponent more ways to go wrong.
    bias = work.contempt * (count_bits(own | enemy) - _BARE_BOARD) >> 2
    score = value + (-bias if ply & 1 else bias)
    # A lead fades as the draw nears, so the leader seeks to reset the count and the other to run it out.
    return score - (score * work.fade_a_turn * quiet + FADE_UNIT // 2) // FADE_UNIT, downside, upside
