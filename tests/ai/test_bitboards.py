import pytest
from hypothesis import given, settings
from numba.types import UniTuple

from games.ai import bitboards
from games.ai.encoding import encode_move, encode_position
from games.ai.jit import INT, kernel
from games.ai.perft import perft
from games.ai.rules import set_rules
from games.ai.workspace import new_workspace
from games.engine import Draws, Ruleset
from games.engine.moves import legal_moves
from games.engine.notation import read_fen
from tests.support.positions import RULE_CASES, positions, rulesets

WORK = new_workspace()
# Only a kernel can be called from Python.
play = kernel(UniTuple(INT, 3)(INT, INT, INT, INT))(bitboards.play.py_func)


@settings(max_examples=1500)
@given(positions(), rulesets)
def test_the_two_move_generators_agree(position, ruleset):
    set_rules(WORK, ruleset, Draws.NONE)
    count = bitboards.generate(WORK, 0, *encode_position(position))
    moves = legal_moves(position, ruleset)
    expected = [encode_move(move, position.turn) for move in moves]
    assert sorted(WORK["moves"][0, :count]) == sorted(expected)
    for move, code in zip(moves, expected, strict=True):
        assert play(*encode_position(position), code) == encode_position(position.after(move))


@pytest.mark.parametrize("case", RULE_CASES["perft"], ids=lambda case: case["fen"])
def test_perft(case):
    ruleset = Ruleset(case["ruleset"])
    set_rules(WORK, ruleset, Draws.NONE)
    counts = case["counts"][:11]
    position = encode_position(read_fen(case["fen"], ruleset))
    assert [perft(WORK, depth, *position) for depth in range(1, len(counts) + 1)] == counts
