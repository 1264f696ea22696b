import json
import random
from collections import Counter
from datetime import date, timedelta
from operator import call
from pathlib import Path

import pytest

from games.ai.analysis import Limit, analyse_state
from games.engine import Game, Ruleset
from games.study.learn import defences, puzzles
from games.study.learn.exercises import Result
from games.study.learn.puzzles import attempts, mining, standard
from games.study.learn.puzzles.judging import Puzzle, Theme
from games.study.models import Learner, PuzzleRating
from tests.study.conftest import TRAP
from tests.support import cast
from tests.support.markup import embedded

# A second first move wins in these, which mining's search missed. A puzzle that was released stays.
ALSO_WINS = {
    ("american", "B:W18,19,21,23,25,26,27,29,30,32:B1,2,3,4,5,8,11,12,13,20"): ["11-15"],
    ("american", "W:W17,19,20,21,22,30,32:B4,7,8,10,12,13,14"): ["20-16"],
    ("american", "W:W7,10,K26,29:B8,K14,20,21"): ["7-3"],
    ("american", "W:W19,21,22,23,24,25,29,30,31,32:B1,3,4,5,6,8,11,12,13,14"): ["30-26"],
    ("pool", "B:W19,20,21,23,24,25,26,31:B1,2,4,7,9,11,12,14"): ["9-13"],
    ("american", "B:W19,20,21,22,25,27,28,29,30,32:B1,2,3,4,5,6,8,9,11,12"): ["3-7", "6-10"],
}
TWO_WAYS = "B:W20,22,23,26,28,29,31:B4,8,10,12,13,15,K30"
OWN = [Ruleset.AMERICAN, Ruleset.INTERNATIONAL]
NATIONAL = [ruleset for ruleset in Ruleset if ruleset not in OWN]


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


def miss(client, puzzle):
    wrong = next(str(one) for one in puzzle.start().legal_moves() if str(one) != puzzle.solution[0])
    return send(client, puzzle, move=wrong)


def answer(puzzle, turns, move):
    game = puzzle.after(turns)
    return puzzle.answer(game, game.state.find_move(move), call)


def made_up(fen, line, theme=Theme.COMBINATION):
    return Puzzle(Ruleset.AMERICAN, fen, line.split(), theme, 800)


def shipped_at(fen):
    return next(one for one in puzzles.by_id().values() if one.fen == fen)


@pytest.mark.parametrize("ruleset", Ruleset)
def test_the_shipped_puzzles_are_many_varied_and_legal(ruleset):
    shipped = puzzles.of_ruleset(ruleset)
    total, of_a_theme, hard, one_movers = (1000, 50, 150, 100) if ruleset in OWN else (300, 2, 30, 30)
    assert len({one.id for one in shipped}) == len(shipped) >= total
    assert min(Counter(one.theme for one in shipped)[theme] for theme in Theme) >= of_a_theme
    assert sum(one.grade == "hard" for one in shipped) >= hard
    assert sum(len(one.solution) == 1 and one.grade == "easy" for one in shipped) >= one_movers
    for one in shipped:
        game = one.after(len(one.solution))
        assert (game.states[0].fen, list(map(str, game.moves))) == (one.fen, one.solution)
        assert len(game.moves) % 2
        assert len(game.states[0].legal_moves) > 1
        assert bool(game.moves[0].captured) == (one.theme is Theme.BEST_CAPTURE)


def test_every_released_id_still_has_its_puzzle():
    released = (Path(__file__).parents[1] / "data" / "released-puzzle-ids.txt").read_text().split()
    assert len(released) > 600
    assert set(released) - set(puzzles.by_id()) == set()


def right_moves(puzzle):
    return [puzzle.solution[0], *ALSO_WINS.get((puzzle.ruleset, puzzle.fen), ())]


def has_one_answer(puzzle, limit):
    state = puzzle.start().state
    right = [state.find_move(move) for move in right_moves(puzzle)]
    others = {move: 0 for move in state.legal_moves if move not in right}
    enough = -70 if puzzle.theme is Theme.DEFENCE else 100
    worst = min(analyse_state(state, limit, bonuses={move: 0}).score for move in right)
    return worst >= enough > analyse_state(state, limit, bonuses=others).score


@pytest.mark.parametrize("ruleset", Ruleset)
def test_only_the_first_move_of_the_solution_works(ruleset):
    for one in random.Random(0).sample(puzzles.of_ruleset(ruleset), 8 if ruleset in OWN else 2):
        assert has_one_answer(one, Limit(nodes=600_000)), one.fen


def has_one_stored_answer(puzzle):
    """Each of these moves was searched by itself, with 150,000 nodes or more."""
    state = puzzle.start().state
    scores = {move: -rank for move, (rank, _) in defences.table(puzzle.ruleset)[defences.key(state)].items()}
    worst = min(scores.pop(move) for move in right_moves(puzzle))
    return worst >= (-70 if puzzle.theme is Theme.DEFENCE else 100) > max(scores.values())


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", Ruleset)
def test_every_shipped_puzzle_has_one_answer(ruleset):
    in_doubt = [one for one in puzzles.of_ruleset(ruleset) if not has_one_stored_answer(one)]
    assert [one.fen for one in in_doubt if not has_one_answer(one, Limit(10_000_000))] == []


def test_mining_recognises_a_shot_and_a_defence_and_passes_over_a_quiet_position():
    def found(fen):
        puzzle = standard.examine(Game("american", "tournament", fen).state, 30_000)
        return puzzle and (puzzle.theme, " ".join(puzzle.solution))

    assert found("B:W14,16,19,25:B1,2,7,18") == ("two-for-one", "7-10 14x7 2x11x20")
    assert found("B:W22,26,30,31:B7,14,16,20") == ("defence", "16-19")
    assert found("B:W21-32:B1-12") is None


def test_mining_checks_the_rarest_theme_first_and_keeps_only_what_is_new_and_sound():
    shot, defence = (
        made_up("B:W14,16,19,25:B1,2,7,18", "7-10", Theme.TWO_FOR_ONE),
        made_up(TRAP, "16-19", Theme.DEFENCE),
    )
    known, quiet = first(), made_up("B:W21,22,23:B1,2,3", "1-5")
    found = mining.verified([shot, known, quiet, defence, defence], shipped=[known])
    assert [one.fen for one in found] == [defence.fen, shot.fen]


def test_mining_finds_likely_puzzles_in_a_national_game():
    likely = list(mining.gather(Ruleset.RUSSIAN, 2, random.Random(0)))
    assert likely
    assert all(one.after(len(one.solution)).state.ruleset == "russian" for one in likely)


def test_a_deeper_shot_is_seeded_higher():
    def seeded(fen, move):
        state = Game("american", "tournament", fen).state
        return standard.seed_rating(state, state.find_move(move))

    one_move = seeded("B:W16,18,26,29:B12,15", "15x22x31")
    two_for_one = seeded("B:W14,16,19,25:B1,2,7,18", "7-10")
    assert one_move < two_for_one < seeded("B:W15,21,22,23,29,32:B1,3,5,7,12,14", "14-17")


def test_each_day_has_another_puzzle():
    days = [date(2027, 1, 1) + timedelta(days) for days in range(366)]
    assert len({puzzles.of_the_day(Ruleset.AMERICAN, day).id for day in days}) == 366


@pytest.mark.parametrize(
    ("fen", "turns", "move"),
    [
        (TWO_WAYS, 2, "12x19"),
        (TWO_WAYS, 4, "12x19"),
        *((fen, 0, move) for (_, fen), moves in ALSO_WINS.items() for move in moves),
    ],
)
def test_a_second_winning_move_solves_a_puzzle_at_any_step(fen, turns, move):
    step = answer(shipped_at(fen), turns, move)
    assert step.result is Result.SOLVED
    assert str(step.detail).endswith(f"but {move} wins too.")


def test_a_win_that_only_a_longer_search_finds_is_accepted():
    assert answer(puzzles.by_id()["a61c1dbc"], 2, "16-19").result is Result.SOLVED


def test_a_second_move_that_holds_solves_a_defence():
    step = answer(made_up("B:W22,27,28:B12,14,16", "16-19", Theme.DEFENCE), 0, "16-20")
    assert (step.result, str(step.detail)) == (Result.SOLVED, "We had 16-19 in mind, but 16-20 holds too.")


@pytest.mark.django_db
def test_a_second_winning_move_gains_rating(client):
    record = send(client, shipped_at(TWO_WAYS), 4, move="12x19")["progress"]["record"]
    assert record.endswith("1 in a row · 1 solved unaided")
    assert Learner.objects.get().rating > 800


@pytest.mark.django_db
@pytest.mark.parametrize("look", ["solution", "hint", "analysis"])
def test_a_look_gives_no_rating_and_no_streak_but_costs_a_rated_solver(client, look):
    def look_at(puzzle):
        if look == "analysis":
            client.post("/analysis/position/", {"fen": puzzle.fen})
        else:
            send(client, puzzle, action=look)
        return Learner.objects.get()

    one, two, three = puzzles.of_ruleset(Ruleset.AMERICAN)[:3]
    learner = look_at(one)
    assert (learner.rated_at, learner.current_streak, PuzzleRating.objects.count()) == (None, 0, 0)
    assert solve(client, one)["progress"]["record"] == "No rating yet · 0 in a row · 0 solved unaided"
    solve(client, two)
    rating = Learner.objects.get().rating
    assert look_at(three).rating < rating


def test_a_slower_win_is_accepted():
    step = answer(made_up("B:WK26:BK14,K1", "14-18 26-30 18-22"), 2, "1-6")
    assert (step.finished, str(step.detail)) == (True, "We had 18-22 in mind, but 1-6 wins too.")


def test_a_later_move_that_is_worse_is_refused():
    step = answer(made_up("B:W19,29:B10,11", "10-14 29-25 14-17"), 2, "11-15")
    assert (step.tone, step.finished, len(step.game.moves)) == ("bad", False, 2)


def test_a_wrong_answer_comes_with_its_refutation():
    step = answer(made_up("B:W22,26,30,31:B7,14,16,20", "16-19"), 0, "7-10")
    assert step.as_json()["refutation"] == ["22-18", "14x23", "26x19x12"]
    assert (str(step.detail), step.game.moves) == ("Black answers 22-18, and takes two for one.", [])


@pytest.mark.django_db
def test_a_streak_counts_first_tries_and_survives_signing_up(client):
    one, two, three, four = puzzles.of_ruleset(Ruleset.AMERICAN)[:4]
    assert solve(client, one)["progress"]["record"].endswith("1 in a row · 1 solved unaided")
    assert solve(client, one)["progress"]["record"].endswith("1 in a row · 1 solved unaided")
    assert solve(client, two)["progress"]["record"].endswith("2 in a row · 2 solved unaided")
    step = miss(client, three)
    assert (step["tone"], step["moves"]) == ("bad", [])
    assert solve(client, three)["progress"]["record"].endswith("0 in a row · 2 solved unaided")
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    )
    assert solve(client, four)["progress"]["record"].endswith("1 in a row · 3 solved unaided")
    assert len(json.loads(client.get("/accounts/export/").getvalue())["puzzles"]) == 4


@pytest.mark.django_db
def test_a_first_try_moves_both_ratings_and_a_second_moves_neither(client):
    one, two = first(), first("three-for-two", 5)
    solve(client, one)
    risen = Learner.objects.get().rating
    assert risen > 800
    assert attempts.rating_of(one) < one.seed_rating
    assert "(−" in miss(client, two)["progress"]["record"]
    fallen = Learner.objects.get().rating
    assert fallen < risen
    assert attempts.rating_of(two) > two.seed_rating
    stored = list(PuzzleRating.objects.values())
    for again in (one, two):
        solve(client, again)
    assert (Learner.objects.get().rating, list(PuzzleRating.objects.values())) == (fallen, stored)


@pytest.mark.django_db
@pytest.mark.parametrize("rating", [500, 1100, 1800])
def test_next_is_near_the_solvers_rating(client, rating):
    solve(client, first())
    Learner.objects.update(rating=rating)
    shown = client.get("/puzzles/next/", follow=True).context["puzzle"]
    assert abs(shown.seed_rating - rating) <= 100


@pytest.mark.django_db
def test_a_hint_marks_the_piece_then_the_move_and_the_solution_plays_it_all(client):
    puzzle = first()
    page = client.get(f"/puzzles/{puzzle.id}/")
    assert embedded(page, "stages")[0]["prompt"]["moves"] == []
    assert send(client, puzzle, action="hint")["marks"] == [int(puzzle.solution[0].split("-")[0])]
    assert send(client, puzzle, action="hint", hinted="on")["arrows"] == puzzle.solution[:1]
    step = send(client, puzzle, action="solution")
    assert (step["moves"], step["finished"]) == (puzzle.solution, True)
    assert step["progress"]["record"].endswith("0 in a row · 0 solved unaided")
    assert send(client, puzzle, 1, move="1-5")["code"] == "bad_position"


@pytest.mark.django_db
def test_the_prompt_says_when_help_would_cost_rating(client):
    def warns(puzzle):
        page = client.get(f"/puzzles/{puzzle.id}/")
        return "help costs rating" in embedded(page, "stages")[0]["prompt"]["detail"]

    solved, new = first(), first("three-for-two", 5)
    assert not warns(new)
    solve(client, solved)
    assert (warns(new), warns(solved)) == (True, False)


@pytest.mark.django_db
def test_analysing_a_puzzle_is_a_hint_only_before_it_is_solved(client):
    before, after = first(), first("three-for-two", 5)
    client.post("/analysis/position/", {"fen": before.fen})
    assert solve(client, before)["progress"]["record"].endswith("0 in a row · 0 solved unaided")
    solve(client, after)
    client.post("/analysis/position/", {"fen": after.fen})
    assert client.get("/puzzles/").context["progress"].endswith("1 in a row · 1 solved unaided")


@pytest.mark.django_db
def test_a_puzzle_looks_solved_only_once_it_is(client):
    solved, revealed = first(), first("three-for-two", 5)
    miss(client, solved)
    assert not client.get(f"/puzzles/{solved.id}/").context["is_solved"]
    solve(client, solved)
    send(client, revealed, action="solution")
    assert [client.get(f"/puzzles/{one.id}/").context["is_solved"] for one in (solved, revealed)] == [
        True,
        False,
    ]


@pytest.mark.django_db
def test_next_keeps_to_the_chosen_kind(client):
    wanted = {"ruleset": "international", "theme": "breakthrough"}
    shown = client.get("/puzzles/next/", wanted, follow=True).context["puzzle"]
    following = client.get("/puzzles/next/", wanted | {"after": shown.id}, follow=True).context["puzzle"]
    assert shown != following
    assert {(one.ruleset, one.theme) for one in (shown, following)} == {("international", "breakthrough")}


@pytest.mark.django_db
def test_a_filter_with_no_match_says_so(client, monkeypatch):
    only = first()
    monkeypatch.setattr(puzzles, "of_ruleset", lambda ruleset: [only])
    page = client.get("/puzzles/next/", {"theme": "blockade", "grade": "hard"})
    assert "There is no hard puzzle of that theme" in page.text
    assert "No other puzzle matches" in client.get("/puzzles/next/", {"after": only.id}).text


@pytest.mark.django_db
@pytest.mark.parametrize("ruleset", NATIONAL)
def test_each_national_game_has_a_puzzle_of_the_day_that_counts_for_the_rating(client, ruleset):
    page = client.get("/puzzles/", {"ruleset": ruleset})
    puzzle = page.context["puzzle"]
    assert puzzle.ruleset == ruleset
    assert embedded(page, "stages")[0]["prompt"]["headline"].startswith(
        {"W": "White", "B": "Black"}[puzzle.fen[0]]
    )
    assert solve(client, puzzle)["progress"]["record"].endswith("1 in a row · 1 solved unaided")
