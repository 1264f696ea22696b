import pytest

from games.consumers import allowance
from games.models import Match
from games.play import open_games
from tests.support.sockets import WAIT


@pytest.fixture
def frozen(monkeypatch):
    """No allowance comes back with time."""
    monkeypatch.setattr(allowance, "WINDOW_SECONDS", 3600)


async def test_a_flood_is_refused_then_closed_and_starves_nobody(friends, frozen):
    red, black = await friends()
    for _ in range(250):
        await red.say("sync")
    answers = []
    while (output := await red.receive_output(WAIT))["type"] != "websocket.close":
        answers.append(output["text"])
    assert output["code"] == 4429
    assert sum('"type":"state"' in answer for answer in answers) == allowance.VISITOR.burst - 1
    assert "too_fast" in answers[-1]
    assert (await black.ask("sync"))["type"] == "state"


async def test_legal_moves_use_up_nothing(person, frozen, monkeypatch):
    monkeypatch.setattr(allowance, "VISITOR", allowance.Quota(sockets=1, burst=2))
    both = person()
    socket = await both.open(await both.create(black="human"))
    for ply in range(1, 8):
        assert (await socket.move(socket.state["legal"][0]))["ply"] == ply


async def test_one_visitors_sockets_are_limited_and_given_back(person):
    greedy = person()
    match_id = await greedy.create()
    sockets = [await greedy.open(match_id) for _ in range(allowance.VISITOR.sockets)]
    refused = greedy.socket(f"/ws/games/{match_id}/")
    await refused.connect(WAIT)
    assert (await refused.next())["code"] == "too_many_sockets"
    assert (await person().open(match_id)).state
    for socket in (refused, sockets[0]):
        await socket.disconnect()
    assert (await greedy.open(match_id)).state


async def test_a_deeply_nested_message_is_refused(person):
    player = person()
    socket = await player.open(await player.create())
    await socket.send_to('{"type": "sync", "x": ' + "[" * 400 + "]" * 400 + "}")
    assert (await socket.next())["message"] == "The message is nested too deeply."


@pytest.mark.django_db
def test_a_class_can_start_games_but_one_browser_cannot_flood(client):
    client.get("/")
    answers = [client.post("/games/new/").status_code for _ in range(31)]
    assert answers == [302] * 30 + [429]
    assert {type(client)().post("/games/new/").status_code for _ in range(60)} == {302}


async def test_rematches_count_as_new_games(person):
    player = person()
    await player.http.get("/")
    socket = await player.open(await player.create(black="human"))
    for _ in range(29):
        await socket.ask("abort")
        following = (await socket.ask("rematch"))["rematch"]
        await socket.disconnect()
        socket = await player.open(following)
    await socket.ask("abort")
    assert (await socket.ask("rematch"))["code"] == "too_many_games"
    assert await Match.objects.acount() == 30


@pytest.mark.django_db
def test_open_games_are_limited(client, monkeypatch):
    monkeypatch.setattr(open_games, "MOST_OPEN_GAMES", 2)
    *_, refused = (client.post("/games/new/", {"mode": mode}) for mode in ("screen", "friend", "screen"))
    assert refused.status_code == 429
    assert "You have 2 unfinished games" in refused.text
