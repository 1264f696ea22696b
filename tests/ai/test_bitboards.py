import pytest
from hypothesis import given, settings

from games.ai import bitboards
from games.ai.encoding import encode_move, encode_position
from games.ai.perft import perft
from games.ai.workspace import new_workspace
from games.engine.moves import legal_moves
from games.engine.notation import read_fen
from tests.support.positions import RULE_CASES, positions, rulesets

WORK = new_workspace()


@settings(max_examples=1500)
@given(positions(), rulesets)
def test_the_two_move_generators_agree(position, ruleset):
    WORK["flying"] = ruleset.kings_fly
    count = bitboards.generate(WORK, 0, *encode_position(position))
    expected = [encode_move(move, position.turn) for move in legal_moves(position, ruleset)]
    assert sorted(WORK["moves"][0, :count]) == sorted(expected)


@pytest.mark.parametrize("case", RULE_CASES["perft"], ids=lambda case: case["fen"])
def test_perft(case):
    WORK["flying"] = case["ruleset"] == "international"
    counts = case["counts"][:11]
    position = encode_position(read_fen(case["fen"]))
    assert [perft(WORK, depth, *position) for depth in range(1, len(counts) + 1)] == counts
