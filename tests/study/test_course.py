import re
from functools import cache
from operator import call

import pytest

from games.ai.analysis import Limit
from games.study.analysis.findings import examine
from games.study.analysis.review.sentences import Kind
from games.study.learn import course, refutations
from games.study.learn.course.judging import Goal
from games.study.learn.exercises import Result
from games.study.models import Learner
from tests.support import lesson_claims, national_claims
from tests.support.markup import Page, embedded

STEPS = {
    f"{lesson.slug}-{number}": step
    for lesson in course.by_slug().values()
    for number, step in enumerate(lesson.steps, start=1)
}
MAIN = course.of()
DEEP = Limit(nodes=1_500_000)


def answer(step, turns, move):
    game = step.after(turns)
    return step.answer(game, game.state.find_move(move), call)


def finish(client, slug, **fields):
    for number, step in enumerate(course.by_slug()[slug].steps, start=1):
        for turns in range(0, len(step.solution), 2):
            asked = {"moves": " ".join(step.solution[:turns]), "move": step.solution[turns], **fields}
            last = client.post(f"/learn/{slug}/?step={number}", asked).json()
    return last


def test_the_course_is_short_lessons_of_short_sentences():
    assert len(course.by_slug()) == sum(len(one.lessons) for one in course.courses())
    assert len(MAIN.lessons) >= 20
    assert {len(lesson.steps) for lesson in course.by_slug().values()} <= {3, 4}
    for name, step in STEPS.items():
        assert len(step.task) <= 34, name
        assert max(map(len, (step.say, step.praise, step.miss, *step.then))) <= 120, name


@pytest.mark.parametrize("name", STEPS)
def test_the_referee_plays_every_step_to_its_end(name):
    step = STEPS[name]
    assert step.start().state.turn == "red"
    results = [answer(step, turns, step.solution[turns]) for turns in range(0, len(step.solution), 2)]
    assert [one.result for one in results] == [*[Result.CORRECT] * len(step.then), Result.SOLVED]
    assert results[-1].as_json()["moves"] == step.solution


@cache
def deep(state):
    return examine(state, DEEP)


def works(step, turns, move):
    """By the goal's own words, with ten times the search that the site uses."""
    state = step.after(turns).state
    if step.to and not turns and move.target not in step.to:
        return False
    if not step.goal.needs_search:
        most = max(len(one.captured) for one in state.legal_moves)
        named = str(move) == step.solution[turns]
        return {Goal.MOVE: True, Goal.NAMED: named, Goal.MOST: len(move.captured) == most}[step.goal]
    reply = deep(state.after(move))
    if step.goal is Goal.QUICKEST:
        return reply.score.is_loss and -reply.score > deep(state).score - 1
    if step.goal is Goal.TRADE and not turns and [len(one.captured) for one in reply.moves[:2]] != [1, 1]:
        return False
    return -reply.score > (-70 if step.goal is Goal.SAFE else 70)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (not name.startswith("moving"))) for name in STEPS]
)
def test_every_move_is_judged_rightly_and_answered_truly(name):
    step = STEPS[name]
    for turns, instruction in zip(range(0, len(step.solution), 2), [step.task, *step.then], strict=True):
        game = step.after(turns)
        for move in game.legal_moves():
            feedback, where = answer(step, turns, move), f"{move} on turn {turns}"
            shown, is_accepted = (
                lesson_claims.shown_by(game, move, feedback),
                feedback.result is not Result.WRONG,
            )
            assert is_accepted == works(step, turns, move), where
            assert is_accepted or not lesson_claims.carried_out(str(instruction), shown), where
            assert str(feedback.detail)
            assert lesson_claims.untrue(str(feedback.detail), shown) == [], where
            if course.of(step.ruleset) is not MAIN:
                assert lesson_claims.untrue(str(feedback.detail), shown, national_claims.CLAIMS) == [], where


def test_the_checked_words_are_still_in_the_course():
    texts = [text for step in STEPS.values() for text in (step.task, step.praise, step.miss, *step.then)]
    sample = {"opponent": "Black", "reply": "22-18", "count": 1, "taken": 2, "given": 1}
    texts += [say(**sample) for say in refutations.Refuted]
    texts.append(answer(STEPS["safe-moves-2"], 0, "14-10").detail)
    patterns = [*lesson_claims.CLAIMS, *lesson_claims.REQUESTS]
    assert [one for one in patterns if not any(re.search(one, str(text)) for text in texts)] == []


@pytest.mark.parametrize("move", ["9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"])
def test_black_answers_every_first_move(move):
    feedback = answer(STEPS["moving-4"], 0, move)
    assert (feedback.result, len(feedback.game.moves)) == (Result.SOLVED, 2)


@pytest.mark.parametrize("move", ["26-30", "26-31"])
def test_either_square_crowns_the_runner(move):
    assert answer(STEPS["breakthrough-1"], 2, move).result is Result.SOLVED


def test_a_wrong_move_is_refuted_and_taken_back():
    feedback = answer(STEPS["spot-the-trap-1"], 0, "7-10").as_json()
    assert (feedback["result"], feedback["moves"]) == ("wrong", [])
    assert feedback["refutation"] == ["22-18", "14x23", "26x19x12"]


def test_an_equally_good_move_is_accepted_and_a_slower_win_is_not():
    assert STEPS["safe-squares-1"].solution == ["16-19"]
    assert answer(STEPS["safe-squares-1"], 0, "16-20").result is Result.SOLVED
    assert (
        str(answer(STEPS["safe-moves-2"], 0, "14-10").detail) == "That wins too, but there is a quicker way."
    )


def test_every_kind_of_mistake_has_a_lesson():
    assert sorted(kind for lesson in MAIN.lessons for kind in lesson.mistakes) == sorted(Kind)


@pytest.mark.django_db
def test_the_course_the_guide_and_the_lessons_link_to_each_other(client):
    listed = Page(client.get("/learn/")).values("href", "a")
    guide = {path: Page(client.get(path)) for path in ("/rules/", "/strategy/", "/strategy/tempo/")}
    for lesson in MAIN.lessons:
        slug = lesson.slug
        path, anchor = lesson.guide.split("#")
        assert f"/learn/{slug}/" in listed
        assert lesson.guide in Page(client.get(f"/learn/{slug}/")).values("href", "a")
        assert anchor in guide[path].values("id")
        assert f"/learn/{slug}/" in guide[path].values("href", "a")
    assert not Learner.objects.exists()


@pytest.mark.django_db
def test_a_guest_finishes_a_lesson_and_is_offered_the_next(client):
    stages = embedded(client.get("/learn/moving/"), "stages")
    assert client.post(stages[0]["url"], {"move": "10-14"}).json()["result"] == "solved"
    assert client.get("/learn/").context["lessons"].done == 0
    assert finish(client, "moving")["progress"] == {
        "finale": "Lesson complete!",
        "course": f"1 of {len(MAIN.lessons)} lessons · 1-day streak",
    }
    assert "Continue: Jumping" in client.get("/learn/").text


@pytest.mark.django_db
def test_a_lesson_is_done_only_when_every_step_is_and_opens_no_further_than_that(client):
    def solve(number):
        move = STEPS[f"jumping-{number}"].solution[0]
        finale = client.post(f"/learn/jumping/?step={number}", {"move": move}).json()["progress"]["finale"]
        furthest = client.get("/learn/jumping/").context["furthest"]
        return finale, furthest, client.get("/learn/").context["lessons"].done

    assert solve(4) == ("Step 1 is still to do.", 1, 0)
    assert solve(1) == ("Step 2 is still to do.", 2, 0)
    assert solve(3) == ("Step 2 is still to do.", 2, 0)
    assert solve(2) == ("Lesson complete!", 4, 1)
    assert solve(1) == ("Lesson complete!", 4, 1)
    assert [one.exercise for one in Learner.objects.get().completions.all()] == ["lesson:jumping"]


@pytest.mark.django_db
def test_a_unit_or_the_course_is_complete_only_when_all_its_lessons_are(client):
    def finale(slug):
        return finish(client, slug)["progress"]["finale"]

    assert [finale(slug) for slug in ("long-diagonal", "flying-kings", "flying-danger")] == [
        "Lesson complete!",
        "Lesson complete!",
        "Unit complete!",
    ]
    for lesson in MAIN.lessons:
        if lesson.slug != "moving":
            Learner.objects.get().completions.get_or_create(exercise=lesson.key)
    assert finale("moving") == "Course complete!"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("query", "fields", "code"),
    [
        ("", {"move": "10-15"}, "bad_position"),
        ("?step=99", {"move": "10-15"}, "bad_position"),
        ("?step=1", {"moves": "10-15 29-25", "move": "15-18"}, "bad_position"),
        ("?step=1", {"move": "10-6"}, "illegal_move"),
        ("?step=1", {"action": "solution"}, "malformed_move"),
    ],
)
def test_bad_input_is_refused(client, query, fields, code):
    response = client.post(f"/learn/moving/{query}", fields)
    assert (response.status_code, response.json()["code"]) == (400, code)
