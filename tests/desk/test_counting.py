"""A day's totals, from the games, accounts and lessons that are stored."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.identity.visitors import Visitor
from accounts.models import User
from games.desk import jobs
from games.desk.figures import counting
from games.desk.models import DailyTotals
from games.engine import Side
from games.lobby import invitations
from games.models import Match, Source
from games.play import setup
from games.study.learn import course
from games.study.learn.course import completions
from games.study.models import Learner
from games.upkeep import tidying
from games.workers import database
from tests.support import cast
from tests.support.time_travel import DAY, HOUR, MINUTE, Time

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
TODAY = NOON.date()


@pytest.fixture(autouse=True)
def time(monkeypatch):
    time = Time(monkeypatch)
    time.now = NOON
    return time


def count_due():
    for day in (due := counting.days_due()):
        counting.count(day)
    return [(day - TODAY).days for day in due]


def counts(day=TODAY):
    count_due()
    return {name: number for name, number in DailyTotals.objects.get(day=day).counts.items() if number}


def account(name, days_ago=0):
    return Visitor(User.objects.create(username=name, date_joined=NOON - timedelta(days=days_ago)).pk)


def game_at(moment):
    Match.objects.filter(id=cast.ai_game()).update(started_at=moment)


def test_each_game_counts_under_one_kind_and_one_ruleset():
    cast.ai_game()
    cast.ai_game(ruleset="russian")
    setup.start_on_screen(cast.HOST, cast.options())
    cast.paired_game(clock="5+3")
    cast.friend_game(clock="3d")
    Match.objects.filter(id=cast.paired_game(clock="3d")).update(source=Source.TOURNAMENT)
    invitations.invite(cast.STRANGER, cast.options(), Side.RED)
    kinds = {"games_ai": 2, "games_screen": 1, "games_live": 1, "games_slow": 1, "games_tournament": 1}
    assert counts() == kinds | {"games_american": 5, "games_russian": 1, "guests": 2}


def test_a_player_counts_once_and_returns_only_on_a_later_day():
    new, old, solver = account("new"), account("old", 1), account("solver", 40)
    account("idle"), account("absent", 3)
    cast.friend_game(new, old)
    cast.ai_game(old)
    for visitor in (old, solver, cast.FRIEND):
        Learner.objects.create(user_id=visitor.user_id, guest=visitor.guest).attempts.create(
            puzzle="a", at=NOON
        )
    players = {"accounts": 3, "guests": 1, "new_accounts": 2, "returning_accounts": 2, "puzzles": 3}
    assert players.items() <= counts().items()


def test_a_lesson_counts_when_its_last_step_is_done():
    lesson = next(one for one in course.by_slug().values() if len(one.steps) > 1)
    keen, other = (Learner.objects.create(guest=token) for token in ("keen", "other"))
    for number in lesson.step_keys:
        completions.record(keen, lesson, number)
    completions.record(other, lesson, 1)
    keen.completions.create(exercise="drill:american:first-position")
    for learner in (keen, other):
        learner.completions.update(at=NOON)
    assert counts() == {"lessons": 1, "drills": 1, "guests": 2}


def test_a_day_runs_from_midnight_to_midnight():
    midnight = NOON.replace(hour=0)
    for moment in (midnight - timedelta(microseconds=1), midnight, NOON):
        game_at(moment)
    assert (counts(TODAY - timedelta(days=1))["games_ai"], counts()["games_ai"]) == (1, 2)


def test_a_day_is_counted_as_it_goes_at_its_end_and_a_week_later(time):
    assert (count_due(), count_due()) == ([0], [])
    time.pass_while_down(MINUTE)
    assert count_due() == [0]
    time.pass_while_down(12 * HOUR)
    assert (count_due(), count_due()) == ([1, 0], [])
    game_at(NOON)  # As one that was played offline arrives.
    time.pass_while_down(6 * DAY)
    assert counts() == {}
    time.pass_while_down(DAY)
    assert counts()["games_ai"] == 1
    time.pass_while_down(DAY)
    assert 0 not in count_due()


def test_totals_outlive_the_games_even_if_the_site_was_off_meanwhile(time):
    cast.ai_game()
    before = counts()
    time.pass_while_down(91 * DAY)
    tidying.delete_abandoned_games()
    assert not Match.objects.exists()
    assert counts() == before


def test_the_past_is_due_back_to_the_first_stored_day_but_for_a_year_at_most(time):
    game_at(NOON - timedelta(days=3))
    assert count_due() == [0, -1, -2, -3]
    account("founder", 1000)
    assert counting.days_due()[-1] == TODAY - timedelta(days=364)
    time.pass_while_down(363 * DAY)
    counting.delete_old()
    assert [(row.day - TODAY).days for row in DailyTotals.objects.order_by("day")] == [-1, 0]


@pytest.mark.django_db(transaction=True)
async def test_the_job_fills_the_past_in_rounds_from_the_latest(monkeypatch):
    monkeypatch.setattr(jobs, "_DAYS_A_ROUND", 2)
    monkeypatch.setattr(jobs, "_PAUSE_SECONDS", 0)
    await database.run(game_at, NOON - timedelta(days=2))
    await jobs.count_days()
    assert await database.run(counting.days_due) == [TODAY - timedelta(days=2)]
    await jobs.count_days()
    assert await DailyTotals.objects.acount() == 3


def test_counting_reads_no_whole_table_and_nothing_under_the_write_lock():
    with CaptureQueriesContext(connection) as captured:
        count_due()
    queries = [query["sql"] for query in captured]
    lock = next(index for index, sql in enumerate(queries) if sql.startswith("SAVEPOINT"))
    assert all("desk_dailytotals" in sql or "SAVEPOINT" in sql for sql in queries[lock:])
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            plans = [cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall() for sql in queries[:lock]]
        steps = [row[3] for plan in plans for row in plan if row[3].startswith(("SCAN", "SEARCH"))]
        unindexed = [step for step in steps if step.startswith("SCAN") or "USING" not in step]
        assert unindexed == ["SCAN desk_dailytotals"]
