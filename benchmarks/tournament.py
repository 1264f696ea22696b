"""How long a real server takes to start a round of a large Swiss, and what that does to other games' moves.

python -m benchmarks.tournament [--players 256] [--clock 5+3] [--scale]
"""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.crowds import bystanders
from games.tournaments.pairing.swiss import suggested_rounds
from tests.support import services
from tests.support.clients import Socket, Visitor, signed_up
from tests.support.servers import Server

# The bystanders move this often, so that no pause of the server falls between two of their moves.
SECONDS_A_MOVE = 0.01
# After the reply, every open page is still to be sent the new round.
SECONDS_AFTER = 2


async def keep_reading(socket: Socket) -> None:
    async for _ in socket.connection:
        pass


async def end_games(games: list[dict[str, str]], players: dict[str, Visitor], rng: random.Random) -> None:
    for game in games:
        first, second = (players[game[side]] for side in rng.sample(["red", "black"], 2))
        is_draw = rng.random() < 0.3
        for player in (first, second) if is_draw else (first,):
            socket = await player.open(game["game"])
            await (socket.say("draw", action="offer") if is_draw else socket.say("resign"))
            await socket.until(type="state")
            await socket.connection.close()


async def run(server: Server, count: int, clock: str) -> None:
    organiser, rng = await signed_up(server, "olga"), random.Random(0)
    path = f"/tournaments/{organiser.post('/tournaments/new/', name='Open', clock=clock)}/"
    players = {f"Player {number}": Visitor(server.url) for number in range(count)}
    for name, player in players.items():
        player.post(f"{path}join/", nickname=name)
    pages = [await player.connect(f"/ws{path}?view=page") for player in players.values()]
    reading = [asyncio.create_task(keep_reading(page)) for page in pages]

    for _ in range(2):  # The first time, the AI may still be compiling.
        with bystanders.playing(server.url, SECONDS_A_MOVE) as quiet:
            await asyncio.sleep(SECONDS_AFTER + 1)
    usual = statistics.median(quiet)
    print(f"With nothing going on, a move takes {usual:.1f} ms, and the worst {max(quiet):.0f} ms.")
    print("Round  Seconds to start  Median move, against that  Worst move")
    for number in range(1, suggested_rounds(count) + 1):
        with bystanders.playing(server.url, SECONDS_A_MOVE) as delays:
            began = time.perf_counter()
            await asyncio.to_thread(organiser.post, f"{path}next-round/")
            took = time.perf_counter() - began
            await asyncio.sleep(SECONDS_AFTER)
        slower, worst = statistics.median(delays) / usual, max(delays)
        print(f"{number:5}  {took:16.2f}  {slower:25.2f}  {worst:4.0f} ms, {worst / usual:.0f} moves' time")
        pairings = json.loads(organiser.get(f"{path}standings.json"))["pairings"]
        games = [game for game in pairings if game["round"] == number and game["game"]]
        if len(games) != count // 2:
            raise RuntimeError(f"Round {number} has {len(games)} games.")
        with bystanders.playing(server.url, SECONDS_A_MOVE) as delays:
            await end_games(games, players, rng)
        await asyncio.sleep(SECONDS_AFTER)
    slower, worst = statistics.median(delays) / usual, max(delays)
    print(f"While the last results came in: median {slower:.2f} times the usual, worst {worst:.0f} ms")
    if any(task.done() for task in reading):
        raise RuntimeError("A page's socket was dropped.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Start each round of a Swiss, while two bystanders play.")
    parser.add_argument("--players", type=int, default=256)
    parser.add_argument("--clock", default="5+3")
    parser.add_argument("--scale", action="store_true", help="use PostgreSQL and Redis")
    asked = parser.parse_args()
    with ExitStack() as stack:
        settings = {"CROWNHEAD_RATE_LIMITS": "off"}
        if asked.scale:
            database, broker = (
                stack.enter_context(services.PostgreSQL()),
                stack.enter_context(services.Redis()),
            )
            settings |= services.shared_settings(database, broker)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        asyncio.run(run(stack.enter_context(Server(folder, **settings)), asked.players, asked.clock))


if __name__ == "__main__":
    main()
