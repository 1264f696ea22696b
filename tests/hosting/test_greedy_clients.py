"""Clients that stop sending, stop reading or open too much, against a server with small limits."""

import asyncio
import select
import sys
import time
from contextlib import ExitStack

import pytest

from tests.support import impatient, raw
from tests.support.clients import Visitor
from tests.support.servers import ROOT, Server

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's loopback addresses and TCP_INFO."),
]
PROXY = "127.0.0.9"
# Two kings that go to and fro, and are taken back before the position repeats.
SHUFFLE = {"black": "human", "fen": "B:WK32,K31:BK1,K2", "draws": "tournament"}


def serving(folder, **settings):
    return Server(folder, impatient.COMMAND, PYTHONPATH=str(ROOT), **settings)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site"), CROWNHEAD_TRUSTED_PROXIES=PROXY) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def unlimited(tmp_path_factory):
    """Without rate limits, so that one player can make many states."""
    with serving(tmp_path_factory.mktemp("site"), CROWNHEAD_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def held():
    with ExitStack() as stack:
        yield stack.enter_context
    time.sleep(0.5)  # For the server to notice.


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.1)
    return False


def ping(server, source):
    with raw.request(server.port, "GET", "/ping", source=source) as connection:
        return raw.status(connection)


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        b"GET / HTTP/1.1\r\nHost: ",
        raw.head("POST", "/contact/", "Content-Length: 9999"),
        raw.head("POST", "/import/", "Content-Length: 3000000"),
    ],
    ids=["first line", "header", "form", "import"],
)
def test_a_request_that_trickles_in_is_cut_off(server, held, start):
    connection = held(raw.connect(server.port))
    connection.sendall(start)
    for _ in range(300):
        if select.select([connection], [], [], 0.2)[0]:
            break
        connection.sendall(b"x")
    answer = raw.read_until(connection, b"</html>")
    assert answer.startswith(b"HTTP/1.1 408")
    assert b"took too long to send" in answer


def test_the_time_between_requests_does_not_count(server, held):
    connection = held(raw.connect(server.port))
    for _ in range(2):
        time.sleep(2.5)
        connection.sendall(raw.head("GET", "/ping"))
        assert raw.read_until(connection, b"\r\n\r\n").startswith(b"HTTP/1.1 204")


def test_one_address_cannot_take_every_connection(server, held):
    taken = [held(raw.connect(server.port, "127.0.0.2")) for _ in range(impatient.CONNECTIONS_OF_AN_ADDRESS)]
    assert (ping(server, "127.0.0.2"), ping(server, "127.0.0.3")) == (429, 204)
    taken[0].close()
    assert eventually(lambda: ping(server, "127.0.0.2") == 204)


async def test_a_closed_socket_gives_its_connection_back(server):
    visitor = Visitor(server.url)
    match_id = await visitor.create()
    for _ in range(impatient.CONNECTIONS + 5):
        await (await visitor.open(match_id)).connection.close()
    assert ping(server, "127.0.0.1") == 204


async def test_a_full_server_refuses_newcomers_and_its_games_go_on(server, held):
    visitor = Visitor(server.url)
    socket = await visitor.open(await visitor.create(black="human"))
    crowd = [held(raw.request(server.port, "GET", "/ping", source=PROXY)) for _ in range(100)]
    answers = [raw.status(connection) for connection in crowd]
    # A proxy has no share of its own. Past thirty refusals, there is no room even to say so.
    assert impatient.CONNECTIONS_OF_AN_ADDRESS < answers.count(204) < impatient.CONNECTIONS
    assert {503, 0} <= set(answers)
    await socket.say("move", move="11-15", ply=0)
    assert (await socket.until(ply=1))["moves"] == ["11-15"]


def test_the_files_that_one_address_is_sending_are_limited_even_behind_a_proxy(server, held):
    def send(address, size):
        headers = [f"X-Forwarded-For: {address}", f"Content-Length: {size}", "Expect: 100-continue"]
        connection = held(raw.request(server.port, "POST", "/import/", *headers, source=PROXY))
        return connection, raw.status(connection)

    uploads = [send("127.0.0.4", 3 * 2**20) for _ in range(22)]
    assert [status for _, status in uploads] == [100] * 21 + [429]
    assert (send("127.0.0.5", 3 * 2**20)[1], send("127.0.0.4", 1000)[1]) == (100, 100)
    uploads[0][0].close()
    time.sleep(0.5)
    assert send("127.0.0.4", 3 * 2**20)[1] == 100


async def make_states(socket, count):
    for _ in range(count // 2):
        await socket.say("move", move="1-5", ply=0)
        await socket.until(ply=1)
        await socket.say("undo")
        await socket.until(ply=0)


async def test_a_slow_reader_gets_the_latest_state_and_not_all_before_it(unlimited, held):
    player = Visitor(unlimited.url)
    match_id = await player.create(**SHUFFLE)
    socket, slow = await player.open(match_id), held(raw.watcher(unlimited.port, match_id))
    await make_states(socket, 400)
    latest = f'"version":{socket.state["version"]},'.encode()
    received = await asyncio.to_thread(raw.read_until, slow, latest)
    assert latest in received
    assert received.count(b'"type":"state"') < 300
    await make_states(socket, 2)
    assert b'"version":403,' in raw.read_until(slow, b'"version":403,')


async def test_a_socket_that_never_reads_is_dropped(unlimited, held):
    player = Visitor(unlimited.url)
    match_id = await player.create(**SHUFFLE)
    socket, deaf = await player.open(match_id), held(raw.watcher(unlimited.port, match_id))
    await make_states(socket, 400)
    assert await asyncio.to_thread(eventually, lambda: not raw.is_open(deaf))
    await make_states(socket, 2)


def test_requests_whose_answers_are_never_read_are_not_all_served(unlimited, held):
    connection = held(raw.connect(unlimited.port))
    connection.sendall(raw.head("GET", "/guide/") * 300)
    assert eventually(lambda: not raw.is_open(connection))


async def test_a_burst_of_messages_is_answered_in_full(unlimited):
    player = Visitor(unlimited.url)
    socket = await player.open(await player.create(**SHUFFLE))
    for _ in range(300):
        await socket.say("sync", padding="x" * 900)
    assert [(await socket.receive())["type"] for _ in range(300)] == ["state"] * 300


async def test_a_flood_is_still_told_why_it_is_closed(server):
    player = Visitor(server.url)
    socket = await player.open(await player.create(**SHUFFLE))
    for _ in range(400):
        await socket.say("sync")
    async with asyncio.timeout(60):
        while socket.connection.close_code is None:
            await asyncio.gather(socket.receive(), return_exceptions=True)
    assert socket.connection.close_code == 4429
