"""What each shortcut in `games.fastpath` saves: a move's CPU with it, and without. Linux only.

python -m benchmarks.shortcuts
"""

import asyncio
import random
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.load import ACTIVE_GAMES, Cost, Load, echo_server, times_the_echo
from benchmarks.stock import REPLACEMENTS
from tests.support.servers import ROOT, Server

ROUNDS = 50
TURNS = 3


async def measure(sites: dict[str, Server], echo: Server) -> None:
    loads = {name: Load(site, echo) for name, site in sites.items()}
    games = {name: await load.open_games(ACTIVE_GAMES) for name, load in loads.items()}
    # The servers take turns in a shuffled order, so that a slow spell of the machine falls on them all.
    costs: dict[str, list[Cost]] = {name: [] for name in sites}
    rng = random.Random(0)
    for _ in range(ROUNDS):
        echo_cost = await loads["nothing"].echo_cost()
        for name in rng.sample(list(sites), len(sites)):
            costs[name].append(Cost(echo_cost, await loads[name].move_cost(games[name], TURNS)))
    print("Replaced        Times the echo  Added cost")
    for name in sites:
        pairs = zip(costs[name], costs["nothing"], strict=True)
        added = statistics.median(replaced.move / kept.move for replaced, kept in pairs) - 1
        print(f"{name:15} {times_the_echo(costs[name]):14.1f} {added:11.0%}")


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
