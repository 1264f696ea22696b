import pytest

from games.engine import Game, Ruleset
from games.engine.notation import read_fen
from tests.support.positions import RULE_CASES, perft, played


def cases(kind):
    return pytest.mark.parametrize("case", RULE_CASES[kind], ids=lambda case: case.get("name", case["fen"]))


@cases("legal_moves")
def test_legal_moves(case):
    game = Game(case["ruleset"], "tournament", case["fen"])
    assert sorted(map(str, game.legal_moves())) == case["legal"]


@cases("endings")
def test_endings(case):
    game = played(case["moves"], ruleset=case["ruleset"], draws=case["draws"], fen=case["fen"])
    assert (game.outcome and {"winner": game.outcome.winner, "reason": game.outcome.reason}) == case[
        "outcome"
    ]
    assert bool(game.legal_moves()) == (game.outcome is None)


@cases("perft")
def test_perft(case):
    quick = [count for count in case["counts"] if count < 200_000]
    ruleset = Ruleset(case["ruleset"])
    position = read_fen(case["fen"], ruleset)
    assert [perft(position, ruleset, depth) for depth in range(1, len(quick) + 1)] == quick


def test_without_a_draw_rule_nothing_is_drawn():
    assert played("1-5 32-28 5-1 28-32 " * 30, draws="none", fen="B:WK32:BK1").outcome is None


def test_a_man_move_resets_only_the_tournament_count():
    options = {"fen": "B:WK29,K32:BK1,12"}
    assert played("1-5 32-28 12-16", draws="standard", **options).state.quiet == 3
    assert played("1-5 32-28 12-16", draws="tournament", **options).state.quiet == 0
