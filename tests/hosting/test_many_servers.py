import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import urlopen

import psycopg
import pytest
from redis import Redis

from accounts.limits import redis_fallback
from tests.support import raw, services
from tests.support.clients import Visitor, friend_game, play, signed_up
from tests.support.positions import random_game
from tests.support.servers import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def servers(tmp_path_factory, postgresql, redis):
    """Started at the same moment, on an empty database."""
    settings = services.shared_settings(postgresql, redis)
    pair = [Server(tmp_path_factory.mktemp("server"), **settings).launch() for _ in range(2)]
    try:
        yield [server.wait_until_ready() for server in pair]
    finally:
        exits = [server.stop() for server in pair]
    assert exits == [0, 0]
    assert [server.log for server in pair if "Traceback" in server.log] == []


def status_of(url):
    try:
        return urlopen(url, timeout=60).status
    except HTTPError as error:
        return error.code


async def test_a_rated_game_across_two_servers(servers):
    ada, bob = [await signed_up(server, name) for server, name in zip(servers, ("ada", "bob"), strict=True)]
    match_id, red, black = await friend_game(ada, bob, rated="on")
    await red.until(type="presence", black=True)
    await play([red, black], random_game(0, 20).moves)
    await black.connection.close()
    await red.until(type="presence", black=False)
    # No sticky routing: Black comes back through the other server.
    black = await bob.open(match_id, url=servers[0].url)
    await black.say("resign")
    players = (await red.until(status="over"))["players"]
    assert players["red"]["rating_change"] == -players["black"]["rating_change"] > 0


async def test_strangers_on_two_servers_are_paired_and_a_flag_falls(servers):
    async def find(visitor):
        await asyncio.to_thread(visitor.post, "/find/")
        socket = await visitor.connect("/ws/find/?clock=0.25%2B0")
        while (message := await socket.receive())["type"] == "looking":
            await socket.say("sync")
        return await visitor.open(message["game"])

    sockets = await asyncio.gather(*(find(Visitor(server.url)) for server in servers))
    red, black = sorted(sockets, key=lambda socket: socket.state["you"], reverse=True)
    await play([red, black], ["11-15", "23-19"])
    for socket in (red, black):
        assert (await socket.until(status="over"))["outcome"] == {"winner": "black", "reason": "timeout"}


async def test_the_ai_moves_once_though_both_servers_see_its_turn(servers):
    player = Visitor(servers[0].url)
    match_id = await player.create(level="1")
    sockets = [await player.open(match_id, url=server.url) for server in servers]
    await sockets[0].say("move", move="11-15", ply=0)
    first, second = [await socket.until(ply=2) for socket in sockets]
    assert (first["moves"], first["version"]) == (second["moves"], 3)


def test_wrong_codes_are_counted_across_servers(servers):
    guesser, answers = Visitor(servers[0].url), []
    for attempt in range(11):
        guesser.url = servers[attempt % 2].url
        with pytest.raises(HTTPError) as refused:
            guesser.post("/join/", code="000000")
        answers.append(refused.value.code)
    assert answers == [400] * 10 + [429]


async def test_play_and_sign_up_go_on_while_redis_is_down(servers, redis):
    friend = Visitor(servers[1].url)
    match_id, red, black = await friend_game(Visitor(servers[0].url), friend)
    redis.stop()
    try:
        assert status_of(f"{servers[0].url}/healthz") == 503
        await play([red, black], ["11-15", "23-19"])
        assert (await signed_up(servers[0], "cyd")).session_key
        await black.connection.close()
        await red.until(type="presence", black=False)
        black = await friend.open(match_id)
        await red.until(type="presence", black=True)
    finally:
        redis.start()
    await play([red, black], ["8-11", "22-17"], first_ply=2)
    assert status_of(f"{servers[0].url}/healthz") == 200


async def test_a_lost_database_is_an_error_and_never_an_acknowledgement(servers, postgresql):
    _, red, black = await friend_game(Visitor(servers[0].url), Visitor(servers[1].url))
    # A broadcast can bring the first state while the socket is still opening. A sync is answered only after.
    await black.say("sync")
    await black.until(type="state")
    postgresql.stop()
    try:
        await red.say("move", move="11-15", ply=0)
        assert (await red.until(type="error"))["code"] == "unavailable"
        assert [
            await asyncio.to_thread(status_of, servers[0].url + path)
            for path in ("/healthz", "/leaderboard/")
        ] == [503, 503]
    finally:
        postgresql.start()
    assert red.state["ply"] == 0
    while red.state["ply"] == 0:
        await red.say("move", move="11-15", ply=0)
        await red.receive()
    await black.until(ply=1)


async def test_play_and_sign_ins_go_on_while_redis_hangs(servers, redis):
    async def sign_in():
        visitor = Visitor(servers[0].url)
        await asyncio.to_thread(visitor.post, "/accounts/login/", login="dee", password="two-for-one-shot")
        return visitor.session_key is not None

    await signed_up(servers[0], "dee")
    host, friend = Visitor(servers[0].url), Visitor(servers[1].url)
    redis.process.send_signal(signal.SIGSTOP)
    try:
        assert await asyncio.gather(*(sign_in() for _ in range(3))) == [True] * 3
        match_id, red, black = await friend_game(host, friend)
        await play([red, black], ["11-15", "23-19"])
    finally:
        redis.process.send_signal(signal.SIGCONT)
    assert await sign_in()
    await asyncio.sleep(redis_fallback.PAUSE_SECONDS + 3)
    with Redis.from_url(redis.url) as client:  # Both servers have subscribed to the game since.
        (group,) = client.pubsub_channels(f"*match.{match_id}")
        assert client.pubsub_numsub(group) == [(group, 2)]
    await black.connection.close()
    await red.until(type="presence", black=False)


def test_slow_requests_whose_clients_leave_give_their_connections_back(servers):
    with psycopg.connect(servers[0].settings["DATABASE_URL"]) as blocker:
        blocker.execute("LOCK TABLE accounts_band")
        for _ in range(12):
            with raw.request(servers[0].port, "GET", "/leaderboard/"):
                time.sleep(0.2)
        time.sleep(13)  # daphne cancels a request ten seconds after its client has gone.
    with ThreadPoolExecutor(12) as threads:
        urls = [servers[0].url + path for path in ("/leaderboard/", "/healthz") * 6]
        assert list(threads.map(status_of, urls)) == [200] * 12


@pytest.mark.parametrize("has_redis", [True, False])
async def test_seeks_and_challenges_cross_between_servers(servers, redis, has_redis):
    async def until(page, is_wanted):
        async with asyncio.timeout(60):
            while not is_wanted(state := await page.until(type="visitor")):
                pass
        return state

    names = (f"eve{has_redis:d}", f"fay{has_redis:d}")
    eve, fay = [await signed_up(server, name) for server, name in zip(servers, names, strict=True)]
    hers, others = [await one.connect("/ws/visitor/?on=/&list") for one in (eve, fay)]
    if not has_redis:
        redis.stop()
    try:
        await asyncio.to_thread(eve.post, "/find/", clock="2+1", background="on")
        [seek] = (await until(others, lambda state: state["seeks"]))["seeks"]
        await asyncio.to_thread(fay.post, "/find/take/", seek=seek["id"])
        await until(hers, lambda state: state["search"] and state["search"]["found"])
        game = await asyncio.to_thread(eve.post, "/find/accept/")
        await until(
            others, lambda state: state["badge"]["notice"] and game in state["badge"]["notice"]["url"]
        )
        await (await eve.open(game)).say("abort")
        await fay.create(opponent=names[0])
        await until(hers, lambda state: (state["badge"]["notice"] or {}).get("words") == "New challenge")
    finally:
        if not has_redis:
            redis.start()
