"""Spots a move that gives a piece away."""

from games.ai.analysis import Limit, Options, analyse_state
from games.ai.tactics import Gain, captures
from games.ai.tuning import NO_PRUNING
from games.engine import Draws, Move, State

# The full search's line does not show what is forced: in it, either side may give a piece up by choice.
_COUNTING = Options(
    network=False, counts_pieces=True, tablebase_pieces=0, tuning=NO_PRUNING._replace(fade_percent=0)
)
# The move and four turns more. The search plays out the captures that follow.
_DEPTH = 5
# With the tablebase, a winning side would shed pieces to reach it.
_WEIGHING = Options(tablebase_pieces=0)
# Nodes. They are few, since the move waits for them.
_GLANCE = 30_000
_SECOND_LOOK = 150_000
_THIRD_LOOK = 500_000
_CLEARLY_WORSE = 20


def punishment(state: State, move: Move) -> Gain | None:
    """What the opponent wins by force, and how. Nothing for a sound sacrifice, or a piece that was doomed."""
    if len(state.legal_moves) == 1:
        return None
    # Under standard draws a lost piece often scores nothing, since the count may save the game.
    state = State(state.ruleset, Draws.TOURNAMENT, state.position)
    gain = _avoidable_loss(state, move)
    return gain if gain and _is_worse(state, move) else None


def _is_worse(state: State, move: Move) -> bool:
    """Scores swing from one depth to the next, so two of three searches must agree."""
    first, second = (_cost(state, move, nodes) >= _CLEARLY_WORSE for nodes in (_GLANCE, _SECOND_LOOK))
    return first if first == second else _cost(state, move, _THIRD_LOOK) >= _CLEARLY_WORSE


def _avoidable_loss(state: State, move: Move) -> Gain | None:
    """The nearest one. Looking further could hide it behind a piece that is won elsewhere."""
    for depth in range(1, _DEPTH + 1):
        limit = Limit(_GLANCE, depth)
        played = analyse_state(state, limit, bonuses={move: 0}, options=_COUNTING)
        if played.score.is_win:
            return None
        given, taken = captures(played.line)
        if taken > given and analyse_state(state, limit, options=_COUNTING).score > played.score:
            last_capture = max(turn for turn, one in enumerate(played.line) if one.captured)
            return Gain(given, taken, played.line[1 : last_capture + 1])
    return None


def _cost(state: State, move: Move, nodes: int) -> int:
    """How much less it scores than the best other move."""
    others = [one for one in state.legal_moves if one != move]
    best, played = (
        analyse_state(state, Limit(nodes), bonuses=dict.fromkeys(moves, 0), options=_WEIGHING).score
        for moves in (others, [move])
    )
    if best.is_loss or played.is_win:
        # The result is settled, so only its speed is at stake.
        return _CLEARLY_WORSE if best > played else 0
    return best - played
