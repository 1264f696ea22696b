"""The tablebase knows nothing of the positions that a game has been through. This adds them."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache

from games.ai import perfect
from games.ai.scores import WIN
from games.engine import Move, State
from games.engine.notation import read_fen


def without_history(state: State) -> State:
    return replace(state, seen=())


def _distance(state: State) -> float:
    """What quickest play shortens at every turn: the way to the end, or else to a reset of the draw count."""
    if (score := perfect.score(state)) == perfect.DRAW:
        return math.inf
    return WIN - abs(score) if perfect.is_timed(state) else perfect.turns_to_reset(state)


@lru_cache(maxsize=8)  # Judging one move asks up to three times.
def forced_wins(state: State) -> tuple[Move, ...]:
    """The moves after which the quickest play wins before any position stands for the third time.

    Quickest play never comes back to a position. So if a move passes this test, then after every reply
    another does, and the winner always has a way on.
    """
    stood_twice = {fen for fen, times in Counter([*state.seen, state.fen]).items() if times >= 2}
    nearest = min(
        (_distance(State(state.ruleset, state.draws, read_fen(fen, state.ruleset))) for fen in stood_twice),
        default=math.inf,
    )

    @cache
    def is_clear(reached: State) -> bool:
        # After a capture or a man's move, no earlier position can return.
        if reached.outcome or not reached.quiet:
            return True
        if reached.fen in stood_twice:
            return False
        if not stood_twice or _distance(reached) <= nearest:
            return True
        if reached.turn is state.turn:
            quickest, _ = perfect.best_moves(reached, reached.legal_moves)
            return any(is_clear(without_history(reached.after(one))) for one in quickest)
        return all(is_clear(without_history(reached.after(reply))) for reply in reached.legal_moves)

    choices = ((move, without_history(state.after(move))) for move in state.legal_moves)
    return tuple(move for move, after in choices if perfect.score(after).is_loss and is_clear(after))
