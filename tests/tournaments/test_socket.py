import pytest
from asgiref.sync import sync_to_async

from accounts.identity.visitors import Visitor
from games.tournaments import feeds, overview
from games.workers.database import run
from tests.support.cast import play_moves
from tests.support.events import Event, client_of


@pytest.fixture(autouse=True)
def _no_rest(monkeypatch):
    monkeypatch.setattr(feeds, "_REST", 0)


@pytest.fixture
def watch(person):
    async def open_socket(event, view, visitor=None):
        browser = person()
        if visitor:
            browser.http.cookies = (await run(client_of, visitor)).cookies
        socket = browser.socket(f"/ws/tournaments/{event.id}/?view={view}")
        assert (await socket.connect(20))[0]
        return socket

    return open_socket


async def test_one_socket_brings_players_pairings_moves_clocks_and_the_end(watch):
    event = await sync_to_async(Event)("ann")
    projector = await watch(event, "projector")
    assert "ann" in (await projector.next())["parts"]["standings"]

    await run(event.join, "<b>ob")
    [pairing] = await run(event.start)
    await feeds.send_news()
    assert "&lt;b&gt;ob" in (await projector.until(type="tournament", round=1))["parts"]["games"]
    await projector.until(type="boards")

    match = await run(play_moves, pairing.match_id, "11-15 23-19")
    await feeds.send_news()
    board = (await projector.next())["boards"][match.id]
    assert (board["fen"], board["last_move"], board["clock_running"]) == (match.fen, "23-19", "red")
    await feeds.send_news()
    assert await projector.receive_nothing()

    await run(event.resign, "ann")
    await feeds.send_news()
    assert "1st" in (await projector.until(status="finished"))["parts"]["podium"]


async def test_each_is_told_their_own_game_and_only_the_organiser_gets_the_controls(watch, monkeypatch):
    event = await sync_to_async(Event)("ann bob")
    [pairing] = await run(event.start)
    reads, read = [], overview.read
    monkeypatch.setattr(overview, "read", lambda tournament: reads.append(1) or read(tournament))
    views = [
        ("page", Visitor(guest="ann")),
        ("brief", Visitor(guest="bob")),
        ("page", event.organiser),
        ("page",),
    ]
    ann, bob, organiser, stranger = [await (await watch(event, *view)).next() for view in views]
    assert [one["game"] for one in (ann, bob, organiser, stranger)] == [pairing.match_id] * 2 + [None] * 2
    assert "you play bob" in ann["parts"]["own"]
    assert ["organiser" in one["parts"] for one in (ann, organiser, stranger)] == [False, True, False]
    assert (bob["parts"], len(reads)) == ({}, 1)


async def test_those_already_there_hear_of_a_change_that_a_newcomer_read_first(watch):
    event = await sync_to_async(Event)("ann bob")
    early = await watch(event, "brief")
    await early.until(type="boards")
    await run(event.start)
    await (await watch(event, "brief")).until(round=1)
    await feeds.send_news()
    assert (await early.next())["round"] == 1


async def test_it_takes_no_command_and_closes_when_the_tournament_is_cancelled(watch):
    event = await sync_to_async(Event)()
    socket = await watch(event, "page")
    await socket.until(type="boards")
    assert (await socket.ask("sync"))["type"] == "boards"
    assert (await socket.ask("resign"))["code"] == "not_allowed"
    await sync_to_async(event.post)("cancel/")
    await feeds.send_news()
    for one in (socket, await watch(event, "page")):
        assert (await one.next())["code"] == "not_found"
        assert (await one.receive_output(20))["code"] == 4404
        await one.disconnect()
    assert feeds._feeds == {}
