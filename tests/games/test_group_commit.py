import asyncio
import threading
from functools import partial

import pytest
from django.db import OperationalError, connection

from games.errors import RefusedError
from games.models import Match
from games.play import playing
from games.play.signals import match_changed
from games.workers import database, group_commit
from tests.support import cast
from tests.support.cast import FRIEND, HOST


@pytest.fixture
def games(transactional_db, monkeypatch):
    monkeypatch.setattr(database, "HAS_MANY_WRITERS", False)
    monkeypatch.setattr(database, "_threads", database.ThreadPoolExecutor(1))
    yield [cast.friend_game() for _ in range(3)]
    database.start(lambda: connection.close())


@pytest.fixture
def broadcasts():
    """Each change that was sent out, with whether it had been committed."""
    heard = []

    def hear(match, **kwargs):
        heard.append((match.id, match.ply, not connection.in_atomic_block))

    match_changed.connect(hear)
    yield heard
    match_changed.disconnect(hear)


def move(game, text="11-15", player=HOST, ply=0):
    return game, partial(playing.move, game, player, text, ply)


async def together(*moves):
    """Their results, when all were waiting before the thread was free."""
    busy = threading.Event()
    database.start(busy.wait)
    answers = asyncio.gather(*(group_commit.run(*one) for one in moves), return_exceptions=True)
    await asyncio.sleep(0)
    busy.set()
    return await answers


async def stored(games):
    return [(await Match.objects.aget(id=game)).moves for game in games]


async def test_waiting_moves_share_a_transaction_and_a_refusal_harms_no_other(games, broadcasts):
    broadcasts.clear()
    *answers, was_shared = await together(
        move(games[0]),
        move(games[1], "11-14"),
        move(games[2]),
        ("another", lambda: connection.in_atomic_block),
    )
    assert ([type(answer) for answer in answers], was_shared) == ([Match, RefusedError, Match], True)
    assert await stored(games) == ["11-15", "", "11-15"]
    assert broadcasts == [(games[0], 1, True), (games[2], 1, True)]


async def test_two_moves_of_one_game_are_each_broadcast_as_they_were(games, broadcasts):
    broadcasts.clear()
    await together(move(games[0]), move(games[1]), move(games[0], "23-19", FRIEND, 1))
    assert [ply for game, ply, _ in broadcasts if game == games[0]] == [1, 2]


async def test_after_a_database_error_the_others_are_stored_and_broadcast_once(games, broadcasts):
    def fail():
        raise OperationalError

    broadcasts.clear()
    answers = await together(move(games[0]), (games[1], fail), move(games[2]))
    assert [type(answer) for answer in answers] == [Match, OperationalError, Match]
    assert await stored(games) == ["11-15", "", "11-15"]
    assert broadcasts == [(games[0], 1, True), (games[2], 1, True)]
