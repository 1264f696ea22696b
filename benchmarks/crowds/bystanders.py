"""Two people who play while the crowd comes, in a process that the crowd's own threads cannot slow."""

import asyncio
import multiprocessing
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from benchmarks.load import TURNS, LiveGame, long_game
from tests.support.clients import Visitor, friend_game

SECONDS_A_MOVE = 0.1
# Opened beforehand, since starting a game would wait in the crowd's queues.
GAMES = 3


@contextmanager
def playing(url: str, seconds_a_move: float = SECONDS_A_MOVE) -> Iterator[list[float]]:
    """When the block ends, the list has each move's delay in milliseconds."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(
        target=_main, args=(url, seconds_a_move, theirs), daemon=True
    )
    process.start()
    theirs.close()
    ours.recv()
    delays: list[float] = []
    try:
        yield delays
    finally:
        ours.send("stop")
        delays += ours.recv()
        process.join()


def _main(url: str, seconds_a_move: float, pipe: Connection) -> None:
    pipe.send(asyncio.run(_play(url, seconds_a_move, pipe)))


async def _play(url: str, seconds_a_move: float, pipe: Connection) -> list[float]:
    host, friend, script = Visitor(url), Visitor(url), long_game(random.Random(0))

    async def new_game() -> LiveGame:
        _, *sockets = await friend_game(host, friend, draws="tournament", clock="180+0")
        return LiveGame(sockets, script)

    games, delays = [await new_game() for _ in range(GAMES)], []
    pipe.send("ready")
    while not pipe.poll():
        began = time.perf_counter()
        delays.append(await games[0].move())
        if games[0].ply == TURNS:
            await asyncio.gather(*(socket.connection.close() for socket in games.pop(0).sockets))
            games = games or [await new_game()]
        await asyncio.sleep(began + seconds_a_move - time.perf_counter())
    return delays
