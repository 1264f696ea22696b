"""What the device says offline, against what the server says to the same moves."""

import json
import random
import shutil
import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from games.engine import Ruleset
from games.study.learn import course, puzzles, runner
from games.templatetags.boards import describe
from tests.study import test_course, test_puzzles
from tests.study.test_offline_learning import lesson_results, pack_of, send, solved
from tests.support.markup import embedded

pytestmark = [
    pytest.mark.skipif(not shutil.which("node"), reason="No Node.js. Install version 18 or newer."),
    pytest.mark.django_db,
]


def ask(questions):
    command = ["node", Path(__file__).with_name("learning.js")]
    return json.loads(subprocess.check_output(command, input=json.dumps(questions), text=True))


def all_that_can_be_asked(exercise):
    for game in exercise.positions():
        fields = {"moves": " ".join(map(str, game.moves))}
        yield from (fields | {"action": "move", "move": str(move)} for move in game.legal_moves())
        yield from (fields | {"action": "hint", "hinted": hinted} for hinted in ("", "on"))
        if exercise.reveal():
            yield fields | {"action": "solution"}


def check_verdicts(staged):
    """Takes pairs of an exercise and the stage that a browser is given for it."""
    questions = [
        stage | {"kind": "moves", "ruleset": describe(one.ruleset), "asked": list(all_that_can_be_asked(one))}
        for one, stage in staged
    ]
    for (exercise, stage), question, answers in zip(staged, questions, ask(questions), strict=True):
        for fields, offline in zip(question["asked"], answers, strict=True):
            online = runner.feedback_to(
                exercise, fields, lambda search: pytest.fail("It searched.")
            ).as_json()
            if online["result"] != "wrong":
                online["retry"] = ""
            assert offline == online, (stage["url"], fields)


@pytest.mark.parametrize("followed", course.courses(), ids=lambda one: one.ruleset)
def test_every_move_and_hint_of_every_lesson_is_answered_as_by_the_server(client, followed):
    pages = [(one.steps, embedded(client.get(one.url), "stages")) for one in followed.lessons]
    check_verdicts([pair for steps, stages in pages for pair in zip(steps, stages, strict=True)])


def test_a_sample_of_each_rulesets_puzzles_is_answered_as_by_the_server(client, monkeypatch):
    monkeypatch.setattr("games.offline.learning.pack.PUZZLES", 0)
    sample = [one for ruleset in Ruleset for one in random.Random(0).sample(puzzles.of_ruleset(ruleset), 5)]
    sample.append(test_puzzles.shipped_at(test_puzzles.TWO_WAYS))
    check_verdicts([(one, pack_of(client, opened=one.id)["puzzles"][one.id]["stage"]) for one in sample])


@pytest.mark.parametrize(
    ("earlier", "finale"),
    [
        (slice(0, 0), "Lesson complete!"),
        (slice(1, 6), "Unit complete!"),
        (slice(1, None), "Course complete!"),
    ],
)
def test_the_devices_record_is_in_the_words_that_the_server_later_uses(client, earlier, finale):
    today = timezone.localdate()
    one, two, three, four = (puzzles.by_id()[name] for name in pack_of(client)["nearest"][:4])
    send(client, [solved(one, today - timedelta(2))])
    results = [solved(two, today - timedelta(1), helped=True), solved(three, today), solved(four, today)]
    results += [
        result for lesson in course.of().lessons[earlier] for result in lesson_results(lesson.slug, today)
    ]
    question = {
        "kind": "record",
        "stored": pack_of(client)["record"],
        "results": results + lesson_results("moving", today),
        "today": str(today),
        "lesson": "moving",
        "units": embedded(client.get("/learn/moving/"), "outline"),
    }
    [offline] = ask([question])
    send(client, results[:1] + results[2:])
    online = test_course.finish(client, "moving")["progress"] | test_puzzles.solve(client, three)["progress"]
    assert online["finale"] == finale
    assert (
        online["share"]
        == "I solved this puzzle at the first try. That makes 3 days in a row. Can you find the move?"
    )
    assert offline == online | {"record": "Offline: not rated · 2 in a row · 3 solved unaided"}
    assert online["record"].endswith(" · 2 in a row · 3 solved unaided")
