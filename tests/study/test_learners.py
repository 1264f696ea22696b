"""A visitor's record of learning: the front page's line, the streak, the profile, and what becomes of it."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from accounts.models import User
from games.engine import Ruleset
from games.study import jobs
from games.study.learn import puzzles
from games.study.models import GUEST_RECORD_LIFE, Attempt, Completion, Learner, Mistake, ReviewedGame
from tests.study.test_course import finish
from tests.study.test_puzzles import first, solve
from tests.support import cast

pytestmark = pytest.mark.django_db

DAY = 24 * 60 * 60
RECORDS = (Learner, Completion, Mistake, ReviewedGame, Attempt)


def front_line(client):
    line = re.search(r'<p class="continue-line"[^>]*>(.*?)</p>', client.get("/").text, re.DOTALL)[1]
    return " ".join(re.sub("<a [^>]* hidden>.*?</a>|<.*?>", " ", line).split())


def sign_up(client):
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    )


@pytest.fixture
def learn(client, lose, review):
    def everything():
        finish(client, "moving")
        solve(client, first())
        review(lose())

    return everything


def test_the_front_page_offers_one_thing_to_do_next(client, lose, review, time):
    assert front_line(client) == "New to checkers? Learn to play"
    solve(client, first())
    assert front_line(client) == "Continue: today’s puzzle 1-day streak"
    solve(client, puzzles.of_the_day(Ruleset.AMERICAN, time.now.date()))
    assert front_line(client) == "Continue: another puzzle 1-day streak"
    finish(client, "moving")
    assert front_line(client) == "Continue: Jumping 1-day streak"
    review(lose())
    time.pass_while_down(2 * DAY)
    assert front_line(client) == "Continue: practise 1 mistake"


def test_a_regular_player_is_not_taken_for_a_newcomer(client, lose):
    for _ in range(3):
        lose()
    assert front_line(client) == "Continue: today’s puzzle"


@pytest.mark.parametrize(
    ("zone", "streak"), [("Pacific/Auckland", 2), ("UTC", 1), ("../etc/passwd", 1), ("", 1)]
)
def test_days_are_counted_in_the_visitors_time_zone(client, time, zone, streak):
    for hour in (10, 12):
        time.now = datetime(2027, 3, 1, hour, tzinfo=UTC)
        finish(client, "moving", tz=zone)
    assert Learner.objects.get().current_streak == streak


def test_a_streak_stands_until_a_whole_day_is_missed(client, time):
    seen = []
    for does_lesson in (True, True, False, False, True):
        if does_lesson:
            finish(client, "moving")
        seen.append(Learner.objects.get().current_streak)
        time.pass_while_down(DAY)
    assert seen == [1, 2, 2, 0, 1]


def test_it_all_survives_signing_up_is_exported_and_goes_with_the_account(client, learn):
    learn()
    rating = Learner.objects.get().rating
    sign_up(client)
    data = json.loads(client.get("/accounts/export/").getvalue())["learning"]
    assert (data["streak"], data["puzzle_rating"]["rating"]) == (1, rating)
    assert [one["exercise"] for one in data["completed"]] == ["lesson:moving"]
    assert [one["played"] for one in data["practice"]] == ["7-10"]
    assert [one["mistakes"] for one in data["reviewed_games"]] == [{"shot_allowed": 1}]
    assert [model.objects.count() for model in RECORDS] == [1] * 5
    client.post("/accounts/delete/", {"password": cast.PASSWORD})
    assert not User.objects.exists()
    assert [model.objects.count() for model in RECORDS] == [0] * 5


def test_signing_in_adds_a_guests_record_to_the_accounts(client, learn, time):
    sign_up(client)
    learn()
    client.logout()
    time.pass_while_down(DAY)
    learn()
    finish(client, "jumping")
    client.post("/accounts/login/", {"login": "ada", "password": cast.PASSWORD})
    learner = Learner.objects.get()
    assert (learner.user.username, learner.current_streak) == ("ada", 2)
    assert [model.objects.count() for model in RECORDS] == [1, 2, 1, 2, 1]


def test_a_guests_record_is_deleted_a_year_after_its_last_use(client, learn, time):
    learn()
    time.now += GUEST_RECORD_LIFE - timedelta(hours=1)
    jobs.delete_old_guest_records()
    assert Learner.objects.exists()
    time.now += timedelta(hours=2)
    jobs.delete_old_guest_records()
    assert [model.objects.count() for model in RECORDS] == [0] * 5


def test_the_profile_shows_lessons_and_the_rating_and_only_its_owner_the_mistakes(client, time):
    sign_up(client)
    finish(client, "moving")
    solve(client, first())
    learner = Learner.objects.get()
    for day, (hanging, shots) in enumerate([(3, 0), (2, 1), (1, 2), (0, 1)]):
        counts = {"hanging": hanging, "shot_allowed": shots}
        learner.games.create(match_id=str(day), played_at=time.now + timedelta(day), mistakes=counts)
    own, public = client.get("/players/ada/").text, Client().get("/players/ada/").text
    for page in (own, public):
        assert re.search(rf"Lessons</a></dt><dd>1 of .*<dd>{round(learner.rating)}</dd>", page, re.DOTALL)
    assert re.findall(r'<th scope="row">([^<]*)</th><td>(\d+)</td><td class="win">(\d+)', own) == [
        ("Giving a piece away", "5", "1")
    ]
    assert "walking into a shot" in own
    assert "piece away" not in public
