"""What each shortcut in `games.fastpath` saves: a move's CPU with it, and without. Linux only.

python -m benchmarks.shortcuts
"""

import asyncio
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.load import ACTIVE_GAMES, Load, echo_server
from benchmarks.stock import REPLACEMENTS
from tests.support.servers import ROOT, Server

ROUNDS = 30
TURNS = 5


async def measure(sites: dict[str, Server], echo: Server) -> None:
    loads = {name: Load(site, echo) for name, site in sites.items()}
    games = {name: await load.open_games(ACTIVE_GAMES) for name, load in loads.items()}
    # The servers take turns, so that a slow spell of the machine falls on them all.
    echoes, rounds = [], []
    for _ in range(ROUNDS):
        echoes.append(await loads["nothing"].echo_cost(messages=40))
        rounds.append({name: await load.move_cost(games[name], TURNS) for name, load in loads.items()})
    print("Replaced        CPU for a move  Times the echo  Added cost")
    for name in sites:
        cost = statistics.median(costs[name] for costs in rounds)
        added = statistics.median(costs[name] / costs["nothing"] for costs in rounds) - 1
        print(f"{name:15} {cost:11.2f} ms {cost / statistics.median(echoes):15.1f} {added:11.0%}")


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"CROWNHEAD_RATE_LIMITS": "off", "PYTHONPATH": str(ROOT)}
        sites = {
            name: stack.enter_context(
                Server(folder / name, (sys.executable, "-m", "benchmarks.stock", name), **settings)
            )
            for name in REPLACEMENTS
        }
        asyncio.run(measure(sites, stack.enter_context(echo_server(folder))))


if __name__ == "__main__":
    main()
