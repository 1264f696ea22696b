import asyncio

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from games import fastpath
from games.play import playing, store
from games.workers import database
from tests.support.positions import RED_WINS_IN_ONE, TWO_ROUTES


async def test_the_first_state_is_whole(person):
    player = person()
    socket = await player.open(await player.create(mode="screen", red="human", black="human"))
    expected = {
        "type": "state",
        "status": "playing",
        "ruleset": "american",
        "draws": "standard",
        "rated": False,
        "ply": 0,
        "turn": "red",
        "moves": [],
        "legal": ["9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"],
        "you": ["red", "black"],
        "code": None,
        "clock": None,
        "outcome": None,
    }
    assert expected.items() <= socket.state.items()


async def test_a_move_reaches_the_opponent_a_second_tab_and_a_watcher(person, friends):
    red, black = await friends()
    tab, watcher = await red.person.open(red.match_id), await person().open(red.match_id)
    await red.move("11-15")
    for socket, you in ((black, ["black"]), (tab, ["red"]), (watcher, [])):
        assert (await socket.until(moves=["11-15"]))["you"] == you


async def test_only_the_waiting_creator_is_shown_the_code(person):
    host = person()
    match_id = await host.create(mode="friend")
    socket, watcher = await host.open(match_id), await person().open(match_id)
    assert len(socket.state["code"]) == 6
    assert (watcher.state["code"], watcher.state["you"]) == (None, [])
    assert (await socket.move("11-15"))["code"] == "not_started"


async def test_a_game_ends_on_the_board(friends):
    red, black = await friends(fen=RED_WINS_IN_ONE)
    await red.move("15x22")
    state = await black.until(status="over")
    assert (state["outcome"], state["legal"]) == ({"winner": "red", "reason": "captured"}, [])
    assert (await black.move("22-18"))["code"] == "game_over"


async def test_refused_moves_change_nothing(person, friends):
    red, black = await friends(fen=TWO_ROUTES)
    watcher = await person().open(red.match_id)
    version = (await red.ask("sync"))["version"]
    for socket, move, ply, code in [
        (black, "32-28", 0, "not_your_turn"),
        (watcher, "2x9x18", 0, "not_a_player"),
        (red, "4-8", 0, "illegal_move"),
        (red, "2x18", 0, "ambiguous_move"),
        (red, "nonsense", 0, "malformed_move"),
        (red, "2x9x18", 2, "stale_move"),
    ]:
        await socket.say("move", move=move, ply=ply)
        assert (await socket.until(type="error"))["code"] == code
    assert (await red.ask("sync"))["version"] == version


@pytest.mark.parametrize("kind", ["resign", "undo", "hint", "rematch", "abort"])
async def test_a_watcher_can_do_nothing(person, kind):
    watcher = await person().open(await person().create())
    assert (await watcher.ask(kind))["code"] == "not_a_player"


async def test_a_move_sent_twice_is_played_once(person):
    player = person()
    match_id = await player.create(black="human", fen="B:WK29,K32:BK1,K4")
    tabs = [await player.open(match_id) for _ in range(2)]
    await asyncio.gather(*(tab.say("move", move="1-5", ply=0) for tab in tabs))
    await tabs[0].say("move", move="1-5", ply=0)
    assert (await tabs[0].until(type="error"))["code"] == "stale_move"
    assert (await database.run(store.load, match_id)).moves == "1-5"


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "null",
        "{}",
        '{"type": ["move"]}',
        '{"type": "match.changed"}',
        '{"type": "move"}',
        '{"type": "move", "move": 1115, "ply": 0}',
        '{"type": "move", "move": "11-15", "ply": false}',
        '{"type": "move", "move": "11-15", "ply": "0"}',
        '{"type": "draw", "action": {}}',
        "[" * 1000,
        b"\x00",
    ],
)
async def test_a_malformed_message_gets_an_error_and_the_socket_stays_open(person, text):
    player = person()
    socket = await player.open(await player.create())
    await socket.send_to(**{"bytes_data" if isinstance(text, bytes) else "text_data": text})
    assert (await socket.next())["code"] == "malformed_message"
    assert (await socket.ask("sync"))["version"] == 1


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("http://elsewhere.example", "testserver"),
        ("http://testserver:81", "testserver"),
        ("http://elsewhere.example", "elsewhere.example"),
        ("null", "testserver"),
        ("http://[", "testserver"),
        (None, "testserver"),
    ],
)
async def test_a_foreign_origin_is_refused(person, origin, host):
    player = person()
    socket = player.socket(f"/ws/games/{await player.create()}/", origin, host)
    assert not (await socket.connect())[0]


async def test_an_unknown_game_is_named_and_closed(person):
    socket = person().socket("/ws/games/nosuchgame/")
    await socket.connect()
    assert (await socket.next())["code"] == "not_found"
    assert (await socket.receive_output())["code"] == 4404


async def test_a_move_that_cannot_be_saved_is_not_acknowledged(friends, monkeypatch):
    def fail(match, event):
        raise OperationalError("database or disk is full")

    red, _ = await friends()
    monkeypatch.setattr(playing, "commit", fail)
    assert (await red.move("11-15"))["code"] == "unavailable"
    assert (await red.ask("sync"))["moves"] == []


async def test_a_move_made_through_another_server_is_not_hidden_by_this_ones_guess(under_way):
    red, black = await under_way()
    await black.settled()
    guess = fastpath.recent_matches.take(red.match_id)
    await red.move("8-11")
    await black.until(ply=3)
    fastpath.recent_matches.keep(guess)
    assert (await red.ask("move", move="9-13", ply=2))["code"] == "stale_move"
    assert (await black.move("22-17"))["moves"] == ["11-15", "23-19", "8-11", "22-17"]


def statements_of_red_move(match_id, move, ply):
    owner = store.load(match_id).seat["red"].owner
    with CaptureQueriesContext(connection) as queries:
        playing.move(match_id, owner, move, ply)
    return [query["sql"].split()[0] for query in queries]


async def test_a_move_between_present_players_is_one_statement(under_way):
    red, black = await under_way(clock="5+3")
    await black.settled()
    assert await database.run(statements_of_red_move, red.match_id, "8-11", 2) == ["UPDATE"]


async def test_the_first_move_after_both_connect_is_one_statement(friends):
    red, black = await friends(clock="5+3")
    await black.settled()
    assert await database.run(statements_of_red_move, red.match_id, "11-15", 0) == ["UPDATE"]


async def test_a_move_after_the_opponent_has_left_reads_the_match_again(under_way):
    red, black = await under_way(clock="5+3")
    await black.disconnect()
    statements = await database.run(statements_of_red_move, red.match_id, "8-11", 2)
    assert statements[:2] == ["SELECT", "UPDATE"]  # The rest tell Black's other pages.
