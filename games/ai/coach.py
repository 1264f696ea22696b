"""Spots a move that loses a piece to a short shot."""

from games.ai import tactics
from games.ai.analysis import Limit, Options, analyse
from games.engine import Draws, Move, State

# Small, since the move waits for it.
_LIMIT = Limit(nodes=30_000)
# With the tablebase, a winning side would shed pieces to reach it.
_OPTIONS = Options(tablebase_pieces=0)
_LONGEST_SHOT = 5


def punishment(state: State, move: Move) -> tactics.Gain | None:
    """What the opponent wins, and how. Nothing if the best move loses as much."""
    # Under standard draws a lost piece often scores nothing, since the count may save the game.
    state = State(state.ruleset, Draws.TOURNAMENT, state.position)
    reached = state.after(move)
    if len(state.legal_moves) == 1 or reached.outcome:
        return None
    reply = analyse(reached, _LIMIT, options=_OPTIONS)
    gain = tactics.material_gain(reached, reply.line, already_down=len(move.captured))
    if not gain or len(gain.line) > _LONGEST_SHOT:
        return None
    best = analyse(state, _LIMIT, options=_OPTIONS)
    keeps_more = tactics.balance(state, best.line, len(gain.line) + 1) > -gain.net
    return gain if best.move != move and keeps_more else None
