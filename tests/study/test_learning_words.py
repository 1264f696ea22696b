"""What the study scripts are sent is finished: in the reader's language, and in their colours."""

import pytest
from django.utils import translation

from games.study.learn import course, drills
from games.study.models import Mistake, Review
from tests.study.test_course import finish
from tests.study.test_library import collect
from tests.study.test_puzzles import first, miss, send, solve
from tests.support.markup import embedded
from tests.support.pseudo_language import CODE, speaking, untranslated

pytestmark = pytest.mark.django_db

WORDED = {"headline", "detail", "retry", "sentence", "assessment", "score", "message", "title"}


def sentences(value, name=""):
    if isinstance(value, dict):
        if name == "progress":
            return list(value.values())
        return [text for field, item in value.items() for text in sentences(item, field)]
    if isinstance(value, list):
        return [text for item in value for text in sentences(item, name)]
    return [value] if name in WORDED else []


@pytest.mark.one_database
def test_every_answer_is_translated(client, pseudo, lose, review):
    url = lose()
    problem = collect(client, '[FEN "B:WK32:BK1"] *') + "1/exercise/"
    review(url)
    client = speaking(client)
    report = client.post(url).json()
    answers = [
        report,
        *(client.post(report["moments"][0]["url"], {"move": move}).json() for move in ("14-17", "16-19")),
        embedded(client.get(url, {"view": "game"}), "lessons"),
        finish(client, "moving"),
        client.post("/learn/spot-the-trap/?step=1", {"move": "7-10"}).json(),
        client.post("/learn/moving/?step=99").json(),
        *(miss(client, first()), solve(client, first()), send(client, first(), action="solution")),
        *(
            client.post("/drills/race-to-the-crown/", one).json()
            for one in ({"move": "10-15"}, {"action": "hint"})
        ),
        client.post(problem, {"move": "1-5"}).json(),
        client.post("/analysis/position/", {"fen": "W:WK23,K27:B12,K28"}).json(),
    ]
    for answer in answers:
        assert any(sentences(answer)), answer
        assert untranslated(" ".join(sentences(answer))) == [], answer
    assert "⟦" not in str([*Review.objects.values(), *Mistake.objects.values()])


def test_all_the_text_of_lessons_and_drills_is_translated(pseudo):
    lessons = course.by_slug().values()
    texts = [unit.title for one in course.courses() for unit in one.units]
    texts += [text for one in lessons for text in (one.title, one.summary)]
    for step in (step for lesson in lessons for step in lesson.steps):
        texts += [step.task, step.say, step.praise, step.miss, *step.then]
    for drill in (drill for versions in drills.by_slug().values() for drill in versions.values()):
        texts += [drill.title, drill.aim, drill.idea, drill.lesson]
    with translation.override(CODE):
        assert untranslated(" ".join(map(str, texts))) == []


def test_lessons_and_searched_answers_have_the_readers_colours(client):
    client.post("/colours/", {"colours": "white"})
    assert embedded(client.get("/learn/jumping/"), "stages")[0]["prompt"]["headline"] == "Jump the white man."
    assert (
        client.post("/drills/race-to-the-crown/", {"move": "10-15"})
        .json()["detail"]
        .startswith("White answers")
    )
