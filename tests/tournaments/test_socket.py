import pytest
from asgiref.sync import sync_to_async
from django.conf import settings

from accounts.identity.visitors import Visitor
from accounts.models import User
from games.engine import Ruleset, Side
from games.engine.messages import SideName
from games.tournaments import consumer
from games.tournaments.live import Parts
from games.tournaments.overview import Overview
from games.workers.database import run
from tests.support import pseudo_language
from tests.support.cast import play_moves
from tests.support.events import Event, client_of


@pytest.fixture(autouse=True)
def _no_rest(monkeypatch):
    monkeypatch.setattr(consumer, "_REST", 0)


@pytest.fixture
def watch(person):
    async def open_socket(event, view, visitor=None, language="en"):
        browser = person()
        if visitor:
            browser.http.cookies = (await run(client_of, visitor)).cookies
        browser.http.cookies[settings.LANGUAGE_COOKIE_NAME] = language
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
    await consumer.send_news()
    assert "&lt;b&gt;ob" in (await projector.until(type="tournament", round=1))["parts"]["games"]
    await projector.until(type="boards")

    match = await run(play_moves, pairing.match_id, "11-15 23-19")
    await consumer.send_news()
    board = (await projector.next())["boards"][match.id]
    assert (board["fen"], board["last_move"], board["clock_running"]) == (match.fen, "23-19", "red")
    await consumer.send_news()
    assert await projector.receive_nothing()

    await run(event.resign, "ann")
    await consumer.send_news()
    assert "1st" in (await projector.until(status="finished"))["parts"]["podium"]


async def test_each_is_told_their_own_game_and_only_the_organiser_gets_the_controls(watch, monkeypatch):
    event = await sync_to_async(Event)("ann bob")
    [pairing] = await run(event.start)
    reads = []
    monkeypatch.setattr(consumer, "Overview", lambda tournament: reads.append(1) or Overview(tournament))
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


async def test_each_gets_their_own_language_and_colours_and_those_alike_share_one_rendering(
    watch, monkeypatch, pseudo
):
    event = await sync_to_async(Event)("ann bob")
    await run(User.objects.update, prefers_white=True)
    rendered, render = [], Parts._render

    def with_a_colour(parts, name, **context):
        rendered.append(name)
        return f"{render(parts, name, **context)}{SideName(Ruleset.AMERICAN, Side.BLACK)}"

    monkeypatch.setattr(Parts, "_render", with_a_colour)
    ann, bob = Visitor(guest="ann"), Visitor(guest="bob")
    readers = [(ann, "en"), (None, "en"), (bob, pseudo_language.CODE), (event.organiser, "en")]
    sockets = [await watch(event, "page", *reader) for reader in readers]
    for socket in sockets:
        await socket.until(type="boards")
    rendered.clear()
    await run(event.start)
    await consumer.send_news()
    parts = [(await socket.until(round=1))["parts"] for socket in sockets]
    colours = [one["standings"].split()[-1] for one in parts]
    assert colours == ["Black", "Black", "⟦Black⟧", "White"]
    assert ["⟦" in "".join(one.values()) for one in parts] == [False, False, True, False]
    assert "⟦Round 1: you play ann.⟧" in parts[2]["own"]
    assert rendered.count("standings") == 3


async def test_a_small_board_has_the_matchs_own_limit_for_a_first_move(watch):
    for clock, has_limit in (("5+3", True), ("3d", False)):
        event = await sync_to_async(Event)("ann bob", clock=clock)
        await run(event.start)
        [board] = (await (await watch(event, "projector")).until(type="boards"))["boards"].values()
        assert (board["forfeit_in"] is not None, board["slow"]) == (has_limit, not has_limit)


async def test_those_already_there_hear_of_a_change_that_a_newcomer_read_first(watch):
    event = await sync_to_async(Event)("ann bob")
    early = await watch(event, "brief")
    await early.until(type="boards")
    await run(event.start)
    await (await watch(event, "brief")).until(round=1)
    await consumer.send_news()
    assert (await early.next())["round"] == 1


async def test_it_takes_no_command_and_closes_when_the_tournament_is_cancelled(watch):
    event = await sync_to_async(Event)()
    socket = await watch(event, "page")
    await socket.until(type="boards")
    assert (await socket.ask("sync"))["type"] == "boards"
    assert (await socket.ask("resign"))["code"] == "not_allowed"
    await sync_to_async(event.post)("cancel/")
    await consumer.send_news()
    for one in (socket, await watch(event, "page")):
        assert (await one.next())["code"] == "not_found"
        assert (await one.receive_output(20))["code"] == 4404
        await one.disconnect()
    assert consumer._feeds == {}
