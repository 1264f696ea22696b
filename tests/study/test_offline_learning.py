"""What a browser is given to learn with offline, and how its results are taken."""

import gzip
import json
from datetime import date, timedelta
from urllib.parse import urlencode

import pytest
from django.test import Client

from games.engine import Ruleset
from games.study.learn import course, puzzles
from games.study.models import Attempt, Learner, PuzzleRating
from tests.study import test_puzzles
from tests.support import cast

pytestmark = pytest.mark.django_db

TODAY = date(2027, 3, 1)
ONE, TWO = test_puzzles.first(), test_puzzles.first("three-for-two", 5)


def pack_of(client, **query):
    return client.get("/offline/learning/", query).json()


def send(client, results, **query):
    return client.post(f"/offline/learning/?{urlencode(query)}", results, "application/json")


def dated(day):
    return {"at": f"{day}T00:00:00Z", "day": str(day)}


def solved(puzzle, day=TODAY, **changes):
    return {"puzzle": puzzle.id, "moves": " ".join(puzzle.solution), "helped": False} | dated(day) | changes


def lesson_results(slug, day=TODAY):
    # A step's last move may have a reply, which the solver does not send.
    lines = [step.solution[: 2 * len(step.then) + 1] for step in course.by_slug()[slug].steps]
    return [
        {"lesson": slug, "step": n, "moves": " ".join(line)} | dated(day) for n, line in enumerate(lines, 1)
    ]


def test_a_new_visitor_gets_fifty_easy_puzzles_and_a_week_of_daily_ones_and_leaves_no_trace(client, time):
    response = client.get("/offline/learning/")
    pack = response.json()
    assert len(set(pack["nearest"])) == 50
    assert all(abs(puzzles.by_id()[one].seed_rating - 800) <= 100 for one in pack["nearest"])
    assert pack["daily"][str(TODAY)] == client.get("/puzzles/").context["puzzle"].id
    assert max(pack["daily"]) == str(TODAY + timedelta(6))
    assert pack["puzzles"].keys() == {*pack["nearest"], *pack["daily"].values()}
    assert len(gzip.compress(response.content)) < 20_000
    assert (Learner.objects.count(), dict(response.cookies)) == (0, {})


def test_the_puzzles_are_new_ones_of_the_visitors_rating_and_ruleset(client, start):
    start(ruleset="international")
    test_puzzles.solve(client, ONE)
    Learner.objects.update(rating=1700)
    tried = puzzles.by_id()[pack_of(client)["nearest"][0]]
    test_puzzles.send(client, tried, action="hint")
    Learner.objects.update(rating=1700)
    nearest = [puzzles.by_id()[one] for one in pack_of(client)["nearest"]]
    assert tried not in nearest
    assert {one.ruleset for one in nearest} == {Ruleset.INTERNATIONAL}
    assert all(abs(one.seed_rating - 1700) <= 150 for one in nearest)


def test_a_top_up_sends_only_what_the_browser_lacks_unless_its_words_have_changed(client):
    first = pack_of(client)
    query = {"held": " ".join(first["puzzles"]), "edition": first["edition"]}
    topped = send(client, [solved(puzzles.by_id()[first["nearest"][0]])], **query).json()
    assert len(topped["nearest"]) == 50
    assert {one for one, sent in topped["puzzles"].items() if sent} == set(topped["puzzles"]) - set(
        first["puzzles"]
    )
    assert set(topped["nearest"]) - set(first["nearest"])
    assert all(pack_of(client, **query | {"edition": "older"})["puzzles"].values())


def test_a_puzzles_own_page_does_not_hold_its_solution(client):
    assert TWO.solution[2] not in client.get(TWO.url).text


def test_results_count_once_and_move_no_rating(client, time):
    results = [solved(ONE), solved(TWO, helped=True), *lesson_results("moving")]
    first = send(client, results).json()
    assert first["refused"] == []
    assert send(client, results).json()["record"] == first["record"]
    learner = Learner.objects.get()
    assert set(learner.attempts.values_list("puzzle", "finished", "unaided")) == {
        (ONE.id, True, True),
        (TWO.id, True, False),
    }
    assert [one.exercise for one in learner.completions.all()] == ["lesson:moving"]
    assert (learner.streak, learner.rated_at, PuzzleRating.objects.count()) == (1, None, 0)


@pytest.mark.parametrize("offline", [solved(ONE), solved(ONE, moves="", helped=True)])
def test_a_puzzle_that_was_tried_offline_is_never_rated(client, time, offline):
    test_puzzles.solve(client, TWO)
    rating = Learner.objects.get().rating
    send(client, [offline])
    assert (
        test_puzzles.solve(client, ONE)["progress"]["share"] == "I solved this puzzle. Can you find the move?"
    )
    assert Learner.objects.get().rating == rating


def test_a_miss_on_another_device_stands(client, time):
    test_puzzles.miss(client, ONE)
    rating = Learner.objects.get().rating
    send(client, [solved(ONE, TODAY - timedelta(1))])
    assert list(Attempt.objects.values_list("finished", "unaided")) == [(True, False)]
    assert Learner.objects.get().rating == rating


def test_a_guests_results_that_are_sent_again_after_signing_up_count_once(client, time):
    results = [solved(ONE), *lesson_results("moving")]
    before = send(client, results[:3]).json()["record"]
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    )
    assert send(client, results).json()["record"] == before | {"completed": ["lesson:moving"]}
    assert Learner.objects.get().user.username == "ada"


@pytest.mark.parametrize(
    ("online", "offline", "streak"),
    [
        ([], [2, 1, 0], 3),
        ([], [3, 1], 1),
        ([], [2], 0),
        ([4, 3], [2, 1], 4),
        ([0], [1, 2, 4], 3),
        ([], [-5, -6, 1], 2),
        ([], range(40), 31),
    ],
)
def test_a_result_counts_for_its_own_day_within_bounds(client, time, online, offline, streak):
    """The numbers are days ago."""
    now = time.now
    for ago in online:
        time.now = now - timedelta(ago)
        test_puzzles.solve(client, TWO)
    time.now = now
    send(client, [solved(ONE, TODAY - timedelta(ago)) for ago in offline])
    assert Learner.objects.get().current_streak == streak
    assert now - timedelta(30) <= Attempt.objects.get(puzzle=ONE.id).at <= now


@pytest.mark.parametrize(
    "false",
    [
        solved(ONE, moves=ONE.solution[0]),
        solved(ONE, moves=" ".join(ONE.solution[:2])),
        solved(ONE, moves=" ".join(TWO.solution)),
        solved(ONE, moves="x " * 300),
        solved(ONE, moves=""),
        solved(ONE, moves=ONE.solution),
        solved(ONE) | {"puzzle": "unknown"},
        solved(ONE, at="0001-01-01T00:00:00+23:00", day="never"),
        solved(ONE, at=None),
        {"lesson": "moving", "step": 3, "moves": "15-18"} | dated(TODAY),
        {"lesson": "moving", "step": 5, "moves": "10-15"} | dated(TODAY),
        {"lesson": "moving", "step": 1, "helped": True} | dated(TODAY),
        [],
    ],
)
def test_a_result_that_the_referee_or_the_judge_refuses_is_left_out(client, time, false):
    assert send(client, [false]).json()["refused"] == [0]
    assert not Learner.objects.exists()
    assert send(client, [false, solved(TWO)]).json()["refused"] == [0]
    assert Attempt.objects.get().puzzle == TWO.id


@pytest.mark.parametrize("at", ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"])
def test_a_wild_clock_loses_no_result(client, time, at):
    assert send(client, [solved(ONE, at=at), solved(TWO)]).json()["record"]["solved"] == 2


@pytest.mark.parametrize(
    "body", ["{", "{}", "[" * 50_000, json.dumps([{}] * 101), json.dumps(["x" * 60_000])], ids=len
)
def test_anything_but_a_short_list_is_refused(client, body):
    response = send(client, body)
    assert (response.status_code, response.json()["code"]) == (400, "bad_results")


def test_results_need_the_csrf_token():
    assert send(Client(enforce_csrf_checks=True), [solved(ONE)]).status_code == 403
