"""The AI's opinion when it is not choosing its own move: a hint, or the answer to a draw offer."""

from fractions import Fraction

from games.ai.analysis import FOR_PLAY, Limit, analyse_state
from games.ai.scores import Value
from games.engine import Move, Side, State

_LIMIT = Limit(nodes=400_000)
# For each man that a side starts with. On 8×8 that makes 40 turns and 8 pieces.
_WELL_ALONG_TURNS = Fraction(10, 3)
_FEW_PIECES = Fraction(2, 3)
_LEVEL = Value(10)


def hint_for(state: State) -> Move:
    return analyse_state(state, _LIMIT, options=FOR_PLAY).move


def is_well_along(state: State, turns_played: int) -> bool:
    men = state.ruleset.pieces_a_side
    return turns_played >= _WELL_ALONG_TURNS * men or state.position.piece_count <= _FEW_PIECES * men


def accepts_draw(state: State, side: Side, turns_played: int) -> bool:
    """Only when the game is well along and the AI, playing `side`, is not better."""
    if not is_well_along(state, turns_played):
        return False
    score = analyse_state(state, _LIMIT).score
    return (score if state.turn is side else -score) <= _LEVEL
