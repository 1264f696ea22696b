import logging
import time

import pytest

from games import commands
from games.ai import levels
from games.upkeep import readings


@pytest.fixture(autouse=True)
def _nothing_noted():
    readings.take()


def test_errors_are_counted_and_their_words_are_not_kept():
    logger = logging.getLogger("django.request")
    logger.warning("Not found")
    logger.error("Failed for ada")
    logging.getLogger("elsewhere").critical("Failed again")
    assert list(readings.take().values()) == [{"errors": 2}]


def delayed(function, seconds):
    return lambda *args, **kwargs: time.sleep(seconds) or function(*args, **kwargs)


async def test_a_move_and_the_ais_thinking_are_timed_but_no_other_command(person, monkeypatch):
    monkeypatch.setattr(commands, "execute", delayed(commands.execute, 0.02))
    monkeypatch.setattr(levels, "move_for", delayed(levels.move_for, 0.05))
    player = person()
    socket = await player.open(await player.create(mode="screen", red="human", black="ai", level=1))
    assert (await socket.move("11-20"))["type"] == "error"
    await socket.move("11-15")
    await socket.until(ply=2)
    await socket.say("resign")
    await socket.settled()
    [noted] = readings.take().values()
    assert noted["moves"] == 1
    assert noted["slowest_move_ms"] >= 20
    assert noted["slowest_reply_ms"] >= 50
