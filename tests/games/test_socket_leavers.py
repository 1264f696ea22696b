import asyncio

import pytest
from autobahn.exception import Disconnected

from games import fastpath
from games.lobby import presence
from games.models import Attendance, Heartbeat
from games.play import deadlines, playing, store
from games.upkeep import heartbeat
from games.workers import database
from games.workers import presence as sockets
from tests.support import cast
from tests.support.sockets import WAIT
from tests.support.threads import at_once


async def beat():
    await database.run(heartbeat.beat)
    await sockets.reconcile()


async def test_a_player_is_away_once_their_last_tab_closes(under_way, person):
    red, black = await under_way()
    second_tab = await red.person.open(red.match_id)
    watcher = await person().open(red.match_id)
    assert watcher.state["presence"]["red"]
    for socket, is_present in ((watcher, True), (red, True), (second_tab, False)):
        await socket.disconnect()
        await black.settled()
        assert black.presence["red"] is is_present
    assert black.presence["claim_in"] == 15 * 60_000


@pytest.mark.parametrize(
    ("clock", "seconds", "result", "winner"), [("10+5", 120, "win", "black"), ("", 900, "draw", None)]
)
async def test_the_one_who_stayed_may_claim(under_way, wait, clock, seconds, result, winner):
    red, black = await under_way(clock=clock)
    await wait(100)
    await red.disconnect()
    await wait(seconds - 1)
    assert (await black.ask("claim", result=result))["code"] == "cannot_claim"
    await wait(1)
    assert (await black.ask("claim", result=result))["outcome"] == {"winner": winner, "reason": "abandoned"}


async def test_only_absence_on_ones_own_turn_counts_and_coming_back_cancels_it(under_way, wait):
    red, black = await under_way()
    await black.disconnect()
    await wait(2000)
    assert (await red.ask("claim", result="win"))["code"] == "cannot_claim"
    assert (await red.move("8-11"))["presence"]["claim_in"] == 900_000
    await wait(2000)
    back = await black.person.open(red.match_id)
    assert (back.state["moves"], back.state["presence"]["claim_in"]) == (["11-15", "23-19", "8-11"], None)
    assert (await red.ask("claim", result="win"))["code"] == "cannot_claim"


async def test_a_claim_against_a_return_has_one_outcome_on_both_screens(under_way, wait):
    red, black = await under_way()
    await red.disconnect()
    await wait(900)
    back, _ = await asyncio.gather(red.person.open(red.match_id), black.say("claim", result="win"))
    assert (await black.settled())["outcome"] == (await back.settled())["outcome"]


def test_a_return_between_the_claims_read_and_its_write_wins(transactional_db, time, monkeypatch):
    match_id = cast.friend_game()
    cast.play_moves(match_id, "11-15 23-19")
    time.pass_while_up(900)
    stale = [store.load(match_id)]
    presence.connect(match_id, cast.HOST, "socket")
    fresh = store.load
    monkeypatch.setattr(store, "load", lambda match_id: stale.pop() if stale else fresh(match_id))
    assert at_once(lambda: deadlines.claim(match_id, cast.FRIEND, win=True)) == ["cannot_claim"]


async def test_a_restart_makes_nobody_a_leaver(under_way, time, wait):
    _, black = await under_way()
    dead = "a killed server"
    await Heartbeat.objects.acreate(server=dead, at=time.now)
    await Attendance.objects.filter(seat__side="red").aupdate(server=dead)
    time.pass_while_down(3600)
    await beat()
    await wait(11)
    await beat()
    state = await black.ask("sync")
    assert (state["presence"]["red"], state["presence"]["claim_in"]) == (False, 900_000)

    await wait(800)
    time.pass_while_down(3600)
    assert (await black.ask("claim", result="win"))["code"] == "cannot_claim"


async def test_a_server_that_was_presumed_dead_for_dead_seats_its_players_again(under_way, time):
    red, _ = await under_way()
    async for attendance in Attendance.objects.all():
        await database.run(presence.disconnect, attendance.socket)
    time.pass_while_down(heartbeat.PRESUMED_DEAD.total_seconds() + 1)
    await beat()
    assert (await red.ask("sync"))["presence"]["black"]


async def test_either_may_abort_until_both_have_moved(friends):
    red, black = await friends(clock="3+2")
    await red.move("11-15")
    await black.until(ply=1)
    assert (await black.ask("abort"))["outcome"] == {"winner": None, "reason": "aborted"}


async def test_a_watcher_that_fails_as_a_move_is_sent_harms_nobody(under_way, person):
    red, black = await under_way()
    players = set(fastpath.groups.members(red.match_id))
    await person().open(red.match_id)
    (watcher,) = set(fastpath.groups.members(red.match_id)) - players

    async def closed(message):
        raise Disconnected("Attempt to send on a closed protocol")

    watcher.base_send = closed
    assert (await red.move("8-11"))["ply"] == 3
    await black.until(ply=3)
    assert (await black.move("22-17"))["ply"] == 4
    assert (await red.until(ply=4))["presence"]["red"]


async def test_a_socket_that_dies_of_a_fault_leaves_its_seat(under_way, monkeypatch):
    red, black = await under_way()
    monkeypatch.setattr(playing, "resign", lambda match, visitor: 1 / 0)
    await red.say("resign")
    with pytest.raises(ZeroDivisionError):
        await asyncio.wait_for(red.future, WAIT)
    assert not (await black.ask("sync"))["presence"]["red"]
    assert len(fastpath.groups.members(red.match_id)) == 1


async def test_an_outage_disconnects_nobody_whichever_job_runs_first(under_way, time):
    red, black = await under_way()
    await red.ask("resign")
    await red.ask("rematch")
    time.pass_while_down(60)
    await sockets.reconcile()
    await black.say("sync")
    state = await black.settled()
    assert (state["presence"]["red"], state["presence"]["black"], state["rematch_offer"]) == (
        True,
        True,
        "red",
    )


def test_a_server_that_revives_while_its_sockets_are_being_cleared_keeps_them(db, time):
    match_id = cast.friend_game()
    presence.connect(match_id, cast.HOST, "socket")
    Heartbeat.objects.create(server="stalled", at=time.now)
    Attendance.objects.update(server="stalled")
    time.pass_while_up(11)
    assert presence.sockets_of_dead_servers() == ["socket"]
    Heartbeat.objects.update(at=time.now)
    presence.disconnect("socket", only_if_server_dead=True)
    assert store.load(match_id).seat["red"].present
