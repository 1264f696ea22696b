"""What 20 level-5 games, all thinking at once, do to everyone else on a real server.

python -m benchmarks.ai_load
"""

import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.usage import memory_mb
from tests.support.clients import Socket, Visitor, friend_game
from tests.support.servers import Server

THINKERS = 20
SAMPLES = 150
PAUSE = 0.02

rng = random.Random(0)


async def move(mover: Socket, listener: Socket, turns: int) -> float:
    """Milliseconds until the listener has seen that many more turns."""
    ply, began = mover.state["ply"], time.perf_counter()
    await mover.say("move", move=rng.choice(mover.state["legal"]), ply=ply)
    while listener.state["ply"] < ply + turns and listener.state["status"] == "playing":
        await listener.until(type="state")
    took = 1000 * (time.perf_counter() - began)
    if mover is not listener:
        await mover.until(ply=ply + 1)
    return took


async def sample(url: str) -> tuple[float, float]:
    """The median time of a move between two people, and of a move with level 1's reply."""
    host, friend = Visitor(url), Visitor(url)
    human: list[float] = []
    level_1: list[float] = []
    while len(human) < SAMPLES:
        _, mover, waiter = await friend_game(host, friend, draws="tournament")
        against_ai = await host.open(await host.create(level="1", draws="tournament"))
        while mover.state["legal"] and against_ai.state["legal"]:
            await asyncio.sleep(PAUSE)
            human.append(await move(mover, waiter, 1))
            mover, waiter = waiter, mover
            await asyncio.sleep(PAUSE)
            level_1.append(await move(against_ai, against_ai, 2))
    return statistics.median(human), statistics.median(level_1)


async def keep_thinking(url: str, number: int, started: asyncio.Barrier) -> None:
    player = Visitor(url)
    rules = {
        "ruleset": ("american", "international")[number % 2],
        "draws": ("standard", "tournament")[number // 2 % 2],
    }
    socket = await player.open(await player.create(level="5", **rules))
    await started.wait()
    while socket.state["legal"]:
        await move(socket, socket, 2)


async def run(server: Server) -> None:
    await sample(server.url)  # Until the AI has compiled.
    idle = await sample(server.url)
    started = asyncio.Barrier(THINKERS + 1)
    thinkers = [asyncio.create_task(keep_thinking(server.url, number, started)) for number in range(THINKERS)]
    await started.wait()
    await asyncio.sleep(3)
    busy = await sample(server.url)
    print(f"{sum(not task.done() for task in thinkers)} level-5 games were thinking throughout.")
    for name, before, after in zip(
        ("A move between people", "A move and level 1's reply"), idle, busy, strict=True
    ):
        print(f"{name}: {before:.1f} ms idle, {after:.1f} ms under load; ratio {after / before:.2f}")
    print(f"Peak memory: {memory_mb(server.process.pid):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), CROWNHEAD_RATE_LIMITS="off") as site:
        asyncio.run(run(site))
