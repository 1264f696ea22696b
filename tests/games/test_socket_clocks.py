import asyncio

import pytest

from games import jobs
from games.play import deadlines, playing, store
from games.upkeep import heartbeat
from games.workers import database
from tests.support import cast
from tests.support.threads import at_once

RED_FLAGS = {"winner": "black", "reason": "timeout"}


async def test_the_clock_starts_once_each_side_has_moved(friends, person, wait):
    red, black = await friends(clock="3+2")
    await wait(50)
    assert (await red.move("11-15"))["clock"] == {"red": 180_000, "black": 180_000}
    await black.until(ply=1)
    await wait(50)
    state = await black.move("23-19")
    assert (state["clock"], state["clock_running"]) == ({"red": 180_000, "black": 180_000}, "red")
    await red.until(ply=2)
    await wait(10)
    assert (await red.move("8-11"))["clock"] == {"red": 172_000, "black": 180_000}
    await wait(7)
    reloaded = await black.person.open(black.match_id)
    assert reloaded.state["clock"] == {"red": 172_000, "black": 173_000}


async def test_a_flag_falls_with_nobody_connected(under_way, wait):
    red, black = await under_way(clock="0.25+0")
    await red.disconnect()
    await black.disconnect()
    await wait(15.9)  # A move that was sent in time could still arrive.
    await jobs.enforce_deadlines()
    assert (await database.run(store.load, red.match_id)).outcome is None
    await wait(0.1)
    await jobs.enforce_deadlines()
    state = (await red.person.open(red.match_id)).state
    assert (state["outcome"], state["clock"], state["clock_running"]) == (
        RED_FLAGS,
        {"red": 0, "black": 15_000},
        None,
    )


@pytest.mark.parametrize(("late_by", "ply", "outcome"), [(-0.001, 3, None), (0, 2, RED_FLAGS)])
async def test_a_move_racing_the_flag_has_one_outcome_on_both_screens(under_way, wait, late_by, ply, outcome):
    red, black = await under_way(clock="0.25+0")
    await wait(15 + late_by)
    await asyncio.gather(red.say("move", move="8-11", ply=2), jobs.enforce_deadlines())
    for socket in (red, black):
        state = await socket.settled()
        assert (state["ply"], state["outcome"]) == (ply, outcome)


async def test_when_both_flags_would_be_down_only_the_running_one_counts(under_way, wait):
    red, black = await under_way(clock="0.25+0")
    await wait(14.99)
    await red.move("8-11")
    await wait(60)
    await asyncio.gather(red.say("resign"), black.say("move", move="22-17", ply=3), jobs.enforce_deadlines())
    for socket in (red, black):
        state = await socket.settled()
        assert (state["outcome"], state["clock"]) == (
            {"winner": "red", "reason": "timeout"},
            {"red": 10, "black": 0},
        )


def test_two_servers_and_a_late_move_end_the_game_once(transactional_db, time):
    ada, bob = cast.account("ada"), cast.account("bob")
    match_id = cast.friend_game(ada, bob, rated=True, clock="0.25+0")
    before = cast.play_moves(match_id, "11-15 23-19")
    time.pass_while_up(15)
    at_once(
        lambda: deadlines.enforce(match_id),
        lambda: deadlines.enforce(match_id),
        lambda: playing.move(match_id, ada, "8-11", 2),
    )
    after = store.load(match_id)
    assert (after.version, after.reason, after.ply) == (before.version + 1, "timeout", 2)
    assert after.seat["red"].user.results.count() == 1


@pytest.mark.parametrize("first_to_notice", ["round", "move"])
async def test_a_restart_loses_nobody_a_game_on_time(under_way, time, wait, first_to_notice):
    red, black = await under_way(clock="0.25+0")
    await wait(10)
    time.pass_while_down(3600)
    heartbeat.this_server.last_beat = None
    if first_to_notice == "round":
        await jobs.enforce_deadlines()
        await jobs.catch_up()
        assert (await black.settled())["clock"] == {"red": 10_000, "black": 15_000}
    await red.say("move", move="8-11", ply=2)
    state = await red.settled()
    assert (state["ply"], state["outcome"], state["clock"]["red"]) == (3, None, 10_000)


async def test_a_rematch_has_a_fresh_clock(under_way, wait):
    red, black = await under_way(clock="5+3")
    await wait(30)
    assert (await red.ask("resign"))["clock"]["red"] == 270_000
    await red.ask("rematch")
    await black.say("rematch")
    following = await red.person.open((await black.settled())["rematch"])
    assert (following.state["time_control"], following.state["clock"]) == (
        "5+3",
        {"red": 300_000, "black": 300_000},
    )


@pytest.mark.django_db
def test_the_invitation_shows_the_clock_and_a_bad_one_is_refused(client):
    page = client.post(
        "/games/new/", {"mode": "friend", "clock": "3+2", "other_clock": "15 + 10"}, follow=True
    )
    assert "15+10" in type(client)().get(f"/join/{page.context['state']['code']}/").text
    refused = client.post("/games/new/", {"mode": "friend", "clock": "0.1+0"})
    assert (refused.status_code, refused.context["errors"]) == (
        400,
        ["A clock has from 0.25 to 180 minutes."],
    )
