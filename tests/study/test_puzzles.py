import json
import random
from datetime import date, timedelta

import pytest

from games.ai.analysis import Limit, analyse
from games.engine import Ruleset
from games.study import puzzles
from games.study.puzzles import Puzzle, mining
from tests.support import cast
from tests.support.markup import embedded


def first(theme="two-for-one", turns=3):
    return next(
        one
        for one in puzzles.of_ruleset(Ruleset.AMERICAN)
        if (one.theme, len(one.solution)) == (theme, turns)
    )


def send(client, puzzle, turns=0, **fields):
    return client.post(
        f"/puzzles/{puzzle.id}/", {"moves": " ".join(puzzle.solution[:turns]), **fields}
    ).json()


def solve(client, puzzle):
    return [
        send(client, puzzle, turns, move=puzzle.solution[turns])
        for turns in range(0, len(puzzle.solution), 2)
    ][-1]


@pytest.mark.parametrize("ruleset", Ruleset)
def test_the_shipped_puzzles_are_many_varied_and_legal(ruleset):
    shipped = puzzles.of_ruleset(ruleset)
    assert len({one.id for one in shipped}) == len(shipped) >= 300
    assert {one.theme for one in shipped} == set(puzzles.THEMES)
    assert {one.grade for one in shipped} == set(puzzles.GRADES)
    for one in shipped:
        game = one.game(len(one.solution))
        assert len(game.moves) % 2
        assert len(game.states[0].legal_moves) > 2
        assert not game.moves[0].captured


@pytest.mark.parametrize("ruleset", Ruleset)
def test_only_the_first_move_of_the_solution_wins(ruleset):
    for one in random.Random(0).sample(puzzles.of_ruleset(ruleset), 8):
        state = one.game().state
        best = analyse(state, Limit(nodes=1_000_000))
        others = analyse(
            state, Limit(nodes=300_000), bonuses={move: 0 for move in state.legal_moves if move != best.move}
        )
        assert str(best.move) == one.solution[0]
        assert best.score.rank >= 100 > others.score.rank


def has_one_winning_move(puzzle, limit):
    state = puzzle.game().state
    first = state.find_move(puzzle.solution[0])
    others = {move: 0 for move in state.legal_moves if move != first}
    return (
        analyse(state, limit, bonuses={first: 0}).score.rank
        >= 100
        > analyse(state, limit, bonuses=others).score.rank
    )


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", Ruleset)
def test_every_shipped_puzzle_has_one_winning_move(ruleset):
    in_doubt = [one for one in puzzles.of_ruleset(ruleset) if not has_one_winning_move(one, Limit(100_000))]
    assert [one.fen for one in in_doubt if not has_one_winning_move(one, Limit(10_000_000))] == []


def test_mining_recognises_a_shot_and_passes_over_a_quiet_position():
    shot = Puzzle(Ruleset.AMERICAN, "B:W5,18,20,29,32:B1,3,4,10,16", [], "", "").game().state
    theme, line = mining.examine(shot, 30_000, alone=False)
    assert (theme, list(map(str, line))) == ("two-for-one", ["3-8", "20x11", "8x15x22"])
    assert (
        mining.examine(
            Puzzle(Ruleset.AMERICAN, "B:W21-32:B1-12", [], "", "").game().state, 30_000, alone=True
        )
        is None
    )


def test_each_day_has_another_puzzle():
    days = [date(2027, 1, 1) + timedelta(days) for days in range(300)]
    assert len({puzzles.of_the_day(Ruleset.AMERICAN, day).id for day in days}) == 300


def test_a_later_move_that_is_just_as_good_is_accepted():
    two_ways = Puzzle(Ruleset.AMERICAN, "B:WK26:BK14,K1", ["14-18", "26-30", "18-22"], "blockade", "easy")
    step = puzzles.answer(two_ways, 2, "1-6", lambda search: search())
    assert (step.finished, step.detail) == (True, "1-6 is just as good as our 18-22.")


def test_a_later_move_that_is_worse_is_refused():
    race = Puzzle(Ruleset.AMERICAN, "B:W19,29:B10,11", ["10-14", "29-25", "14-17"], "breakthrough", "easy")
    step = puzzles.answer(race, 2, "11-15", lambda search: search())
    assert (step.tone, step.finished, len(step.game.moves)) == ("bad", False, 2)


@pytest.mark.django_db
def test_a_streak_counts_first_tries_and_survives_signing_up(client):
    one, two, three, four = puzzles.of_ruleset(Ruleset.AMERICAN)[:4]
    assert solve(client, one)["progress"] == "Streak: 1 · Solved unaided: 1"
    assert solve(client, one)["progress"] == "Streak: 1 · Solved unaided: 1"
    assert solve(client, two)["progress"] == "Streak: 2 · Solved unaided: 2"
    wrong = next(str(move) for move in three.game().legal_moves() if str(move) != three.solution[0])
    step = send(client, three, move=wrong)
    assert (step["tone"], step["moves"], step["progress"]) == ("bad", [], "Streak: 0 · Solved unaided: 2")
    assert solve(client, three)["progress"] == "Streak: 0 · Solved unaided: 2"
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    )
    assert client.get("/puzzles/next/").url == f"/puzzles/{four.id}/"
    assert solve(client, four)["progress"] == "Streak: 1 · Solved unaided: 3"
    assert len(json.loads(client.get("/accounts/export/").getvalue())["puzzles"]) == 4


@pytest.mark.django_db
def test_a_hint_marks_the_piece_and_the_solution_plays_it_all(client):
    puzzle = first()
    page = client.get(f"/puzzles/{puzzle.id}/")
    assert embedded(page, "exercise")["step"]["moves"] == []
    assert send(client, puzzle, action="hint")["marks"] == [int(puzzle.solution[0].split("-")[0])]
    step = send(client, puzzle, action="solution")
    assert (step["moves"], step["finished"], step["progress"]) == (
        puzzle.solution,
        True,
        "Streak: 0 · Solved unaided: 0",
    )
    assert send(client, puzzle, 1, move="1-5")["code"] == "bad_position"


@pytest.mark.django_db
def test_next_keeps_to_the_chosen_kind(client):
    wanted = {"ruleset": "international", "theme": "breakthrough"}
    shown = client.get("/puzzles/next/", wanted, follow=True).context["puzzle"]
    following = client.get("/puzzles/next/", wanted | {"after": shown.id}, follow=True).context["puzzle"]
    assert shown != following
    assert {(one.ruleset, one.theme) for one in (shown, following)} == {("international", "breakthrough")}
