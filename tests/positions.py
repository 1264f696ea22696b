"""Positions and games that several suites share."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

from games.engine import Game, Ruleset
from games.engine.notation import read_fen

DATA = Path(__file__).parent / "data"
RULE_CASES = json.loads((DATA / "rule-cases.json").read_text())

TWO_ROUTES = "B:W6,7,14,15,32:B2,4"
CIRCUIT = "B:W14,15,22,23,32:B4,K10"
RED_WINS_IN_ONE = "B:W18:B1,15"

rulesets = st.sampled_from(Ruleset)


@st.composite
def positions(draw):
    squares = draw(st.lists(st.integers(1, 32), min_size=2, max_size=22, unique=True))
    pieces = [draw(st.sampled_from(["", "K"])) + str(square) for square in squares]
    split = draw(st.integers(1, len(pieces) - 1))
    return read_fen(f"{draw(st.sampled_from('BW'))}:W{','.join(pieces[:split])}:B{','.join(pieces[split:])}")


def played(moves, **options):
    game = Game(**options)
    for move in moves.split():
        game.play(move)
    return game


def random_game(seed, turns=400, **options):
    rng, game = random.Random(seed), Game(**options)
    while not game.outcome and len(game.moves) < turns:
        game.play(rng.choice(game.legal_moves()))
    return game
