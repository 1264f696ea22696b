"""A model of someone who has just learned the rules. It looks at the next capture and no further."""

import random

from games.ai.habits import closes_in
from games.engine import Game, Move, State

_CAREFUL = 7 / 8


def choose_move(game: Game, seed: int) -> Move:
    rng, state = random.Random(seed), game.state
    most = max(len(move.captured) for move in state.legal_moves)
    moves = [move for move in state.legal_moves if len(move.captured) == most]
    if rng.random() < _CAREFUL:
        moves = [move for move in moves if _is_safe(state, move)] or moves
    crownings = [move for move in moves if move.crowns]
    purposeful = [move for move in moves if move.origin not in state.position.kings or closes_in(state, move)]
    return rng.choice(crownings or purposeful or moves)


def _is_safe(state: State, move: Move) -> bool:
    return not any(reply.captured for reply in state.after(move).legal_moves)
