"""Positions and games that several suites share."""

import json
import random
from pathlib import Path
from typing import Any

from hypothesis import strategies as st

from games.engine import Game, Position, Ruleset, Side
from games.engine.moves import legal_moves
from games.engine.notation import read_fen, write_fen

DATA = Path(__file__).parents[1] / "data"
RULE_CASES = json.loads((DATA / "rule-cases.json").read_text())

TWO_ROUTES = "B:W6,7,14,15,32:B2,4"
CIRCUIT = "B:W14,15,22,23,32:B4,K10"
# With flying kings, 30x16 takes one piece, and 30x21x14x23x16 four.
LONG_WAY_ROUND = "B:W17,18,19,25,27,29,31:B4,7,8,12,22,K30"
# With a draw count of 18, Red is a man up, and these two moves draw the game.
NEARLY_DRAWN, DRAWING_MOVES = "B:W21,24,30:B1,3,9,12", ("9-14", "30-26")
RED_WINS_IN_ONE = "B:W18:B1,15"

rulesets = st.sampled_from(Ruleset)


@st.composite
def positions(draw):
    squares = draw(st.lists(st.integers(1, 32), min_size=2, max_size=22, unique=True))
    pieces = [draw(st.sampled_from(["", "K"])) + str(square) for square in squares]
    split = draw(st.integers(1, len(pieces) - 1))
    fen = f"{draw(st.sampled_from('BW'))}:W{','.join(pieces[:split])}:B{','.join(pieces[split:])}"
    return read_fen(fen, Ruleset.AMERICAN)


# A short American game that Red wins.
WIN = (
    "11-16 21-17 9-13 25-21 10-14 17x10 7x14 24-20 6-9 20x11 8x15 21-17 14x21 30-25 21x30 23-19 "
    "30x23x16 22-18 15x22 31-26 22x31 29-25 31x24 28x19 16x23 25-21 3-7 21-17 13x22 32-27 23x32 "
)


def among_kings(ruleset, rng):
    """Six pieces a side, of which at least three are kings."""
    squares = rng.sample(ruleset.board.squares, 12)
    groups = map(frozenset, (squares[:6], squares[6:], squares[3:9]))
    # Reading it crowns the men on their far row.
    return read_fen(write_fen(Position(rng.choice(list(Side)), *groups), ruleset), ruleset)


def perft(position, ruleset, depth):
    moves = legal_moves(position, ruleset)
    return (
        len(moves) if depth == 1 else sum(perft(position.after(move), ruleset, depth - 1) for move in moves)
    )


def played(moves, **options):
    game = Game(**options)
    for move in moves.split():
        game.play(move)
    return game


def random_game(seed: int, turns: int = 400, **options: Any) -> Game:
    rng, game = random.Random(seed), Game(**options)
    while not game.outcome and len(game.moves) < turns:
        game.play(rng.choice(game.legal_moves()))
    return game


def short_win(ruleset="american"):
    """A whole game that Red wins, with crownings and several jumps in one move."""
    opening = "11-16 23-19 16x23 27x18 10-14 32-27 14x23x32 22-17 9-13 31-27 13x22x31"
    endings = {
        "american": "21-17 32x23 30-26 23x30x21x14 29-25 31-27 25-21 27x20 28-24 20x27 21-17 14x21",
        "international": "30-26 32x23x30 21-17 31x20 28-24 30x21x10x28 29-25 28-15 25-22 15x25",
    }
    return played(f"{opening} {endings[ruleset]}", ruleset=ruleset)
