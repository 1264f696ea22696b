import random

import pytest

from games.engine import Ruleset
from games.study.learn import defences, store_defences
from games.study.learn.exercises import Result
from games.study.learn.puzzles import of_ruleset


@pytest.mark.parametrize("ruleset", Ruleset)
def test_every_move_of_every_lesson_and_puzzle_has_a_stored_defence(ruleset):
    needed = {
        defences.key(game.state): set(map(str, game.legal_moves()))
        for exercise in store_defences.exercises_of(ruleset)
        for game in exercise.positions()
    }
    stored = {key: set(moves) for key, moves in defences.table(ruleset).items()}
    assert stored == needed, "Run: python -m games.study.learn.store_defences"


@pytest.mark.parametrize("ruleset", Ruleset)
def test_a_missing_defence_is_searched_and_comes_out_as_it_was_stored(ruleset, monkeypatch):
    sample = random.Random(0).sample(store_defences.exercises_of(ruleset), 2)
    monkeypatch.setattr(store_defences, "exercises_of", lambda ruleset: sample)
    searched = store_defences.completed(ruleset, {})
    assert searched
    for key, moves in searched.items():
        found = {move: list(entry) for move, entry in moves.items()}
        assert found == defences.table(ruleset)[key], (
            "The search has changed. Run store_defences with --again."
        )


def test_judging_a_shipped_puzzle_needs_no_search():
    puzzle = next(one for one in of_ruleset(Ruleset.AMERICAN) if len(one.solution) == 3)
    wrong = next(move for move in puzzle.start().legal_moves() if str(move) != puzzle.solution[0])
    feedback = puzzle.answer(puzzle.start(), wrong, lambda search: pytest.fail("It searched."))
    assert (feedback.result, bool(feedback.refutation)) == (Result.WRONG, True)
