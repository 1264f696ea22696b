from datetime import UTC, datetime, timedelta

import pytest

from games.engine import Side
from games.engine.clock import Clock, TimeControl

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)


def at(seconds):
    return NOON + timedelta(seconds=seconds)


@pytest.mark.parametrize(
    ("text", "written", "milliseconds"),
    [
        ("5+3", "5+3", 300_000),
        (" 0,25 + 0", "0.25+0", 15_000),
        ("180 180", "180+180", 10_800_000),
        (".5+01", "0.5+1", 30_000),
    ],
)
def test_a_time_control_is_read_and_written(text, written, milliseconds):
    control = TimeControl.parse(text)
    assert (str(control), control.new_clock()) == (written, Clock(milliseconds, milliseconds))


@pytest.mark.parametrize(
    "text", ["5", "0.2+0", "181+0", "5+181", "5+-1", "nan+0", "1e2+0", "5+1.5", "\u0665+3", ""]
)
def test_a_bad_time_control_is_refused(text):
    with pytest.raises(ValueError, match="A clock"):
        TimeControl.parse(text)


def test_only_the_running_side_loses_time_and_gains_the_increment():
    clock = Clock(60_000, 50_000).started(Side.RED, NOON)
    assert [clock.remaining(side, at(12.5)) for side in Side] == [47_500, 50_000]
    assert clock.stopped(at(12.5), increment=3) == Clock(50_500, 50_000)
    assert Clock(60_000, 50_000).stopped(at(99), increment=3) == Clock(60_000, 50_000)


def test_the_flag_falls_at_zero_and_not_before():
    clock = Clock(60_000, 15_000).started(Side.BLACK, NOON)
    assert clock.falls_at == at(15)
    assert clock.remaining(Side.BLACK, at(99)) == 0
    assert Clock(1, 1).falls_at is None


def test_time_before_the_start_is_no_gift():
    assert Clock(60_000, 60_000).started(Side.RED, at(5)).remaining(Side.RED, NOON) == 60_000
