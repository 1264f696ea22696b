import asyncio

import pytest

from games.ai.analysis import warm_up
from games.workers import ai_turns, database
from tests.support.sockets import WAIT, Person
from tests.support.time_travel import Time


@pytest.fixture
async def person(transactional_db):
    warm_up()
    sockets = []
    yield lambda: Person(sockets)
    for socket in sockets:
        if not socket.future.done():
            await socket.disconnect(timeout=WAIT)
    await asyncio.gather(*ai_turns._thinking.values())


@pytest.fixture
def friends(person):
    """Starts a game between two people, and gives their sockets: Red's, then Black's."""

    async def start(host=None, friend=None, **form):
        host, friend = host or person(), friend or person()
        match_id = await host.create(mode="friend", color="red", **form)
        red = await host.open(match_id)
        await friend.http.post("/join/", {"code": red.state["code"]})
        await red.until(status="playing")
        black = await friend.open(match_id)
        red.match_id = black.match_id = match_id
        red.person, black.person = host, friend
        return red, black

    return start


@pytest.fixture
def time(monkeypatch):
    return Time(monkeypatch)


@pytest.fixture
def wait(time):
    """Lets seconds pass, with the site up."""
    return lambda seconds: database.run(time.pass_while_up, seconds)


@pytest.fixture
def under_way(friends, time):
    """A game between friends in which both have moved. It is Red's turn."""

    async def start(**form):
        red, black = await friends(**form)
        await red.move("11-15")
        await black.until(ply=1)
        await black.move("23-19")
        await red.until(ply=2)
        return red, black

    return start
