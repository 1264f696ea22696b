"""The AI's opinion when it is not choosing its own move: a hint, or the answer to a draw offer."""

from games.ai.analysis import FOR_PLAY, Limit, analyse
from games.ai.scores import Value
from games.engine import Move, Side, State

_LIMIT = Limit(nodes=400_000)
_WELL_ALONG_TURNS = 40
_FEW_PIECES = 8
_LEVEL = Value(10)


def hint_for(state: State) -> Move:
    return analyse(state, _LIMIT, options=FOR_PLAY).move


def is_well_along(state: State, turns_played: int) -> bool:
    return turns_played >= _WELL_ALONG_TURNS or state.position.piece_count <= _FEW_PIECES


def accepts_draw(state: State, side: Side, turns_played: int) -> bool:
    """Only when the game is well along and the AI, playing `side`, is not better."""
    if not is_well_along(state, turns_played):
        return False
    score = analyse(state, _LIMIT).score
    return (score if state.turn is side else -score) <= _LEVEL
