"""What a move costs a real server over real sockets, beside a bare daphne echo. Linux only.

python -m benchmarks.load [--scale]
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.idle_visitors import IdleVisitors
from benchmarks.usage import cpu_seconds, memory_mb
from games.engine import Game
from tests.support import services
from tests.support.clients import Socket, Visitor, friend_game
from tests.support.servers import QUICK_PASSWORDS, ROOT, Server

ACTIVE_GAMES = 50
ROUNDS = 4
TURNS = 155
# The echo is measured between slices of a game, because a shared machine's speed drifts within seconds.
SLICE_TURNS = 5
SLICE_ECHOES = 60
SECONDS_A_MOVE = 10


@dataclass
class LiveGame:
    sockets: list[Socket]
    script: list[str]
    ply: int = 0
    heard_at: float = 0

    async def move(self) -> float:
        """Milliseconds until both players have it."""
        began = time.perf_counter()
        think = round(1000 * (began - self.heard_at))
        await self.sockets[self.ply % 2].say("move", move=self.script[self.ply], ply=self.ply, think=think)
        self.ply += 1
        for socket in self.sockets:
            await socket.until(ply=self.ply)
        self.heard_at = time.perf_counter()
        return 1000 * (self.heard_at - began)

    async def play(self, turns: int) -> None:
        for _ in range(turns):
            await self.move()


class Cost(NamedTuple):
    """Milliseconds of CPU, measured one straight after the other."""

    echo: float
    move: float


def times_the_echo(costs: list[Cost]) -> float:
    return statistics.median(cost.move / cost.echo for cost in costs)


def long_game(rng: random.Random) -> list[str]:
    while True:
        game = Game(draws="tournament")
        while not game.outcome and len(game.moves) <= TURNS:
            quiet = [
                move
                for move in game.legal_moves()
                if not any(reply.captured for reply in game.state.after(move).legal_moves)
            ]
            game.play(rng.choice(quiet or game.legal_moves()))
        if len(game.moves) > TURNS:
            return [str(move) for move in game.moves]


class Load:
    def __init__(self, site: Server, echo: Server) -> None:
        self.site, self.echo, self.rng = site, echo, random.Random(0)
        self.scripts = [long_game(self.rng) for _ in range(20)]
        self.echo_sockets: list[ClientConnection] = []

    async def open_games(self, count: int) -> list[LiveGame]:
        async def some(share: int) -> list[LiveGame]:
            host, friend = Visitor(self.site.url), Visitor(self.site.url)
            started = [
                await friend_game(host, friend, draws="tournament", clock="180+0") for _ in range(share)
            ]
            return [LiveGame(sockets, self.rng.choice(self.scripts)) for _, *sockets in started]

        return [
            game
            for games in await asyncio.gather(some(count // 2), some(count - count // 2))
            for game in games
        ]

    async def move_cost(self, games: list[LiveGame], turns: int) -> float:
        """Milliseconds of the server's CPU for each move, with every game moving as fast as it can."""
        before = cpu_seconds(self.site.process.pid)
        await asyncio.gather(*(game.play(turns) for game in games))
        return 1000 * (cpu_seconds(self.site.process.pid) - before) / (turns * len(games))

    async def echo_cost(self) -> float:
        """Milliseconds of the echo's CPU for each message. Opening its sockets is not counted."""

        async def bounce(connection: ClientConnection) -> None:
            for _ in range(SLICE_ECHOES):
                await connection.send(json.dumps({"type": "move", "move": "11-15", "ply": 0}))
                await connection.recv()

        address = self.echo.url.replace("http", "ws")
        while len(self.echo_sockets) < ACTIVE_GAMES:
            self.echo_sockets.append(await connect(address, proxy=None, compression=None))
        before = cpu_seconds(self.echo.process.pid)
        await asyncio.gather(*map(bounce, self.echo_sockets))
        return 1000 * (cpu_seconds(self.echo.process.pid) - before) / (SLICE_ECHOES * ACTIVE_GAMES)

    async def slices(self, games: list[LiveGame], turns: int) -> list[Cost]:
        return [
            Cost(await self.echo_cost(), await self.move_cost(games, SLICE_TURNS))
            for _ in range(turns // SLICE_TURNS)
        ]

    async def whole_games(self) -> list[Cost]:
        games = await self.open_games(ACTIVE_GAMES)
        costs = await self.slices(games, TURNS)
        await asyncio.gather(*(socket.connection.close() for game in games for socket in game.sockets))
        return costs

    async def paced(self, games: list[LiveGame], moves: int) -> list[float]:
        async def play(game: LiveGame) -> list[float]:
            first, delays = time.perf_counter() + self.rng.uniform(0, SECONDS_A_MOVE), []
            for number in range(moves):
                # Timed from when the move was due, so that a stall cannot hide by delaying the sender.
                due = first + number * SECONDS_A_MOVE
                await asyncio.sleep(due - time.perf_counter())
                await game.move()
                delays.append(1000 * (time.perf_counter() - due))
            return delays

        return [delay for delays in await asyncio.gather(*map(play, games)) for delay in delays]

    async def report(self, count: int, idle_count: int) -> None:
        rounds = [await self.whole_games() for _ in range(ROUNDS)]
        few = [cost for costs in rounds for cost in costs]
        echo, move = map(statistics.median, zip(*few, strict=True))
        print(f"Echo: {echo:.3f} ms of CPU. A move with 100 sockets: {move:.3f} ms")
        print(f"  {times_the_echo(few):.1f} times the echo")
        early = times_the_echo([cost for costs in rounds for cost in costs[:3]])
        late = times_the_echo([cost for costs in rounds for cost in costs[-3:]])
        print(f"The last 15 turns of {TURNS}, against the first 15: {late / early:.2f}", flush=True)
        if not count:
            return
        games = await self.open_games(count)
        idle = IdleVisitors(self.site)
        if idle_count:
            print(f"{idle_count} idle visitors: {await idle.connect(idle_count):.0f} KB each", flush=True)
        gc.freeze()  # The client's own pauses are not the server's.
        before, began = cpu_seconds(self.site.process.pid), time.perf_counter()
        cuts = statistics.quantiles(await self.paced(games, moves=5), n=100)
        busy = (cpu_seconds(self.site.process.pid) - before) / (time.perf_counter() - began)
        print(f"{count} games, a move every {SECONDS_A_MOVE} s:")
        print(f"  median {cuts[49]:.1f} ms, 99th percentile {cuts[98]:.1f} ms")
        print(f"  {busy:.0%} of a core, and at most {memory_mb(self.site.process.pid):.0f} MB")
        self.rng.shuffle(games)
        many = await self.slices(games[:ACTIVE_GAMES], turns=150)
        print(
            f"A move with {2 * count} sockets, against 100: {times_the_echo(many) / times_the_echo(few):.2f}"
        )
        print(f"  {times_the_echo(many):.1f} times the echo")
        if idle_count:
            hearing = asyncio.create_task(idle.seconds_to_hear_of_a_seek())
            slowest = max(await self.paced(games[ACTIVE_GAMES:], moves=1))
            print(f"A new seek reaches every idle visitor in {await hearing:.1f} s")
            print(f"  and the slowest move meanwhile takes {slowest:.0f} ms")


async def wait_for_the_ai(site: Server) -> None:
    """Its compiling would be counted against the moves."""
    visitor = Visitor(site.url)
    socket = await visitor.open(await visitor.create(red="ai", level="4"))
    if not socket.state["ply"]:
        await socket.until(ply=1)


async def measure(site: Server, echo: Server, games: int, idle: int) -> None:
    await wait_for_the_ai(site)
    await Load(site, echo).report(games, idle)


def echo_server(folder: Path) -> Server:
    return Server(folder, (sys.executable, "-m", "benchmarks.echo"), PYTHONPATH=str(ROOT))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure a move's cost, and the delay under load.")
    parser.add_argument("--games", type=int, default=2000, help="open at once; 0 leaves that part out")
    parser.add_argument("--idle", type=int, default=5000, help="visitors who only have a page open")
    parser.add_argument("--scale", action="store_true", help="on a throwaway PostgreSQL and Redis")
    asked = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with ExitStack() as stack:
        folder, settings = (
            Path(stack.enter_context(tempfile.TemporaryDirectory())),
            {"CROWNHEAD_RATE_LIMITS": "off", **QUICK_PASSWORDS},
        )
        if asked.scale:
            database, broker = (
                stack.enter_context(services.PostgreSQL()),
                stack.enter_context(services.Redis()),
            )
            settings |= services.shared_settings(database, broker)
        site = stack.enter_context(Server(folder, **settings))
        echo = stack.enter_context(echo_server(folder))
        asyncio.run(measure(site, echo, asked.games, asked.idle))


if __name__ == "__main__":
    main()
