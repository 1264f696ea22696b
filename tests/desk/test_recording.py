"""What a server notes as it runs, and how that reaches the days' rows."""

import json
import sqlite3
import time as clock
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from django.db import OperationalError, connection

from accounts.models import News, Notification, User
from games.desk.figures import counting, recording
from games.desk.models import DailyTotals
from games.upkeep import heartbeat, readings
from tests.support.servers import Server
from tests.support.time_travel import MINUTE, Time


@pytest.fixture
def time(db, monkeypatch):
    readings.take()
    time = Time(monkeypatch)
    time.now = datetime(2026, 3, 10, 23, 59, 30, tzinfo=UTC)
    return time


def saved(*names):
    return [[row.readings.get(name) for name in names] for row in DailyTotals.objects.order_by("day")]


def test_the_readings_of_two_servers_are_combined_and_a_count_leaves_them(time):
    for seconds, free in ((0.4, 7), (0.03, 9)):
        readings.note_move(seconds)
        readings.note({"errors": 1, "free_bytes": free})
        recording.save()
        counting.count(time.now.date())
    recording.save()
    assert saved("errors", "moves", "long_moves", "slowest_move_ms", "free_bytes") == [[2, 2, 1, 400, 7]]
    assert DailyTotals.objects.get().counts["guests"] == 0


def test_readings_wait_out_an_outage_under_their_own_days(time):
    def fail_on_the_second_day(execute, sql, params, many, context):
        if "2026-03-11" in map(str, params or ()):
            raise OperationalError("disk I/O error")
        return execute(sql, params, many, context)

    readings.note({"errors": 1})
    time.pass_while_down(MINUTE)
    readings.note({"errors": 2})
    with connection.execute_wrapper(fail_on_the_second_day), pytest.raises(OperationalError):
        recording.save()
    readings.note({"errors": 4})
    recording.save()
    assert saved("errors") == [[1], [6]]


def test_mail_waits_once_it_is_due(time):
    user, hour = User.objects.create(username="ada"), timedelta(hours=1)
    rows = {"new": (0, 0, 0), "failed": (-30, 1, 8), "failed too": (-1, 0, 1), "reminder": (0.5, 0.5, 0)}
    for subject, (made, send, failures) in rows.items():
        times = {"made_for": time.now + made * hour, "send_at": time.now + send * hour}
        Notification.objects.create(user=user, kind=News.TURN, subject_id=subject, failures=failures, **times)
    recording.read_outbox()
    Notification.objects.all().delete()
    recording.read_outbox()
    recording.save()
    assert saved("queued_mail", "failed_mail") == [[1, 2]]


def test_the_database_is_measured_apart_from_the_other_files(time, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "crownhead.sqlite3").write_bytes(bytes(3_000_000))
    if connection.vendor == "sqlite":
        for name in ("crownhead.sqlite3", "crownhead.sqlite3-wal"):
            (tmp_path / name).write_bytes(bytes(1_000_000))
    recording.read_disk()
    recording.save()
    [[database, files, free]] = saved("database_bytes", "file_bytes", "free_bytes")
    assert database >= 2_000_000
    assert files == pytest.approx(3_000_000, rel=0.1)
    assert free > 0


def test_a_server_that_stops_during_an_outage_does_not_wait_to_save(time):
    heartbeat.beat()
    time.pass_while_down(5)
    recording.save_at_exit()
    assert saved() == []


@pytest.mark.slow
def test_a_server_saves_its_readings_as_it_stops(tmp_path):
    def rows(query):
        with closing(sqlite3.connect(tmp_path / "crownhead.sqlite3")) as database:
            return database.execute(query).fetchall()

    beats = set()
    with Server(tmp_path) as server:
        # The first beat's row appears a moment before the server knows that it was saved.
        while server.process.poll() is None and len(beats) < 2:
            beats.update(rows("SELECT at FROM games_heartbeat WHERE server = 'site'"))
            clock.sleep(0.05)
    assert json.loads(rows("SELECT readings FROM desk_dailytotals")[-1][0])["errors"] == 0
