from datetime import timedelta

import pytest

from games.models import Attendance, Heartbeat
from games.play import deadlines, offers, playing, store, timing
from games.play.policy import Action
from games.upkeep import heartbeat, stalls
from tests.support import cast

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(time):
    """Red's 15 seconds have just begun to run."""
    heartbeat.beat()
    stalls.tick()
    return cast.play_moves(cast.friend_game(clock="0.25+0"), "11-15 23-19")


def run_smoothly(time, seconds):
    time.pass_while_up(seconds)
    stalls.log = stalls.log._replace(last_tick=time.now.timestamp())


def stall(time, seconds):
    time.pass_while_down(stalls.TICK_SECONDS + seconds)


@pytest.mark.parametrize("tick_came_first", [True, False])
def test_a_move_that_waited_in_a_stall_is_not_charged_for_it(match, time, tick_came_first):
    run_smoothly(time, 1)
    stall(time, 2)
    if tick_came_first:
        stalls.tick()
    assert playing.move(match.id, cast.HOST, "8-11", 2).red_ms == pytest.approx(13_900, abs=1)
    stalls.tick()
    run_smoothly(time, 1)
    assert playing.move(match.id, cast.FRIEND, "22-17", 3).black_ms == 14_000


def test_a_short_hiccup_is_no_stall(match, time):
    stall(time, 0.2)
    assert playing.move(match.id, cast.HOST, "8-11", 2).red_ms == 14_700


def test_a_flag_waits_for_the_stall_and_then_falls(match, time):
    run_smoothly(time, 14)
    stall(time, 2)
    stalls.tick()
    for _ in range(2):
        credited = deadlines.enforce(match.id)
        assert (credited.status, credited.version) == ("playing", match.version + 1)
        assert timing.of(credited).clock.remaining(credited.state.turn, time.now) == pytest.approx(900, abs=1)
    run_smoothly(time, 2)  # With a second for a move that may be on its way.
    assert deadlines.enforce(match.id).reason == "timeout"


def test_an_outage_is_not_credited_again_as_a_stall(match, time):
    stall(time, 10)
    stalls.tick()
    heartbeat.beat()
    run_smoothly(time, 6)
    assert playing.move(match.id, cast.HOST, "8-11", 2).red_ms == 14_000


def test_no_flag_falls_while_the_movers_own_server_is_stalled(match, time):
    run_smoothly(time, 14)
    began = time.now
    theirs = Heartbeat.objects.create(server="theirs", at=began)
    Attendance.objects.create(seat=match.seat[match.state.turn], server="theirs", socket="red")
    run_smoothly(time, 4)
    assert (
        deadlines.enforce(match.id).status
        == offers.make(match.id, cast.FRIEND, Action.DRAW).status
        == "playing"
    )
    theirs.at, theirs.stalls = time.now, [[began.timestamp(), time.now.timestamp()]]
    theirs.save()
    assert timing.of(deadlines.enforce(match.id)).deadline().at == time.now + timedelta(seconds=1)


def test_a_flag_does_not_wait_for_a_server_that_has_died(match, time):
    Heartbeat.objects.create(server="theirs", at=time.now)
    Attendance.objects.create(seat=match.seat[match.state.turn], server="theirs", socket="red")
    run_smoothly(time, 16)
    deadlines.enforce(match.id)
    assert store.load(match.id).reason == "timeout"


def test_a_beat_tells_the_other_servers_of_a_stall(match, time):
    stall(time, 2)
    heartbeat.beat()
    [[began, ended]] = Heartbeat.objects.get(server=heartbeat.this_server.name).stalls
    assert ended - began == pytest.approx(2)
