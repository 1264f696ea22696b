"""Positions with few pieces."""

import random
from itertools import product

from games.engine import Position, Side, State
from games.engine.board import Board

BOARD = Board()


def position_of(squares, kinds, turn=Side.RED):
    """Each kind is a side and whether the piece is a king. None if a man would stand on its crowning row."""
    pieces = list(zip(squares, kinds, strict=True))
    if any(not king and square in BOARD.crowning_row[side] for square, (side, king) in pieces):
        return None
    red = frozenset(square for square, (side, _) in pieces if side is Side.RED)
    kings = frozenset(square for square, (_, king) in pieces if king)
    return Position(turn, red, frozenset(squares) - red, kings)


KINDS = list(product(Side, [False, True]))


def random_states(ruleset, draws, pieces, count, most_quiet=0, seed=None):
    rng = random.Random(pieces if seed is None else seed)
    while count:
        position = position_of(
            rng.sample(BOARD.squares, pieces), rng.choices(KINDS, k=pieces), rng.choice(list(Side))
        )
        if position and position.red and position.black:
            state = State(ruleset, draws, position, rng.randint(0, most_quiet))
            if not state.outcome:
                count -= 1
                yield state


def by_material(states):
    """In a random order they would overflow the cache, and have each file unpacked many times."""

    def balance(state):
        sides = (state.position.red, state.position.black)
        return sorted((len(pieces), len(pieces & state.position.kings)) for pieces in sides)

    return sorted(states, key=balance)
