"""Sends each crowd to a new server, with its limits on, while two bystanders play. Linux only.

python -m benchmarks.crowds [CROWD ...] [--pdn FILE] [--scale]
"""

import argparse
import asyncio
import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.crowds import bystanders
from benchmarks.crowds.crowds import CROWDS, Steps, imports
from benchmarks.load import wait_for_the_ai
from benchmarks.usage import memory_mb
from tests.support import services
from tests.support.servers import Server


class Measured(NamedTuple):
    seconds: float
    delays: list[float]
    memory_before: float
    memory_after: float
    outcome: str


def measure(site: Server, crowd: Callable[[Server], Steps]) -> Measured:
    asyncio.run(wait_for_the_ai(site))
    steps = crowd(site)
    next(steps)
    with bystanders.playing(site.url) as delays:
        before, began = memory_mb(site.process.pid), time.monotonic()
        outcome = next(steps)
        seconds = time.monotonic() - began
    return Measured(seconds, delays, before, memory_mb(site.process.pid), outcome)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what each crowd does to other people's moves.")
    parser.add_argument("crowds", nargs="*", help=f"any of {', '.join(CROWDS)}; by default, all")
    parser.add_argument("--pdn", type=Path, help="the file to import, in place of 724 random games")
    parser.add_argument("--scale", action="store_true", help="on a throwaway PostgreSQL and Redis")
    asked = parser.parse_args()
    if unknown := set(asked.crowds) - set(CROWDS):
        parser.error(f"no such crowd: {', '.join(sorted(unknown))}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    crowds, usual = CROWDS | {"imports": partial(imports, file=asked.pdn)}, 0.0
    for name in dict.fromkeys(["nobody", *(asked.crowds or CROWDS)]):
        with ExitStack() as stack:
            folder, settings = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
            if asked.scale:
                database = stack.enter_context(services.PostgreSQL())
                settings = services.shared_settings(database, stack.enter_context(services.Redis()))
            found = measure(stack.enter_context(Server(folder, **settings)), crowds[name])
        median = statistics.median(found.delays)
        usual = usual or median
        print(
            f"{name}, {found.seconds:.0f} s: "
            f"median move {median:.1f} ms ({median / usual:.1f} times the usual), "
            f"worst {max(found.delays):.0f} ms; peak memory {found.memory_after:.0f} MB "
            f"({found.memory_after / found.memory_before:.2f} times that before). {found.outcome}",
            flush=True,
        )


if __name__ == "__main__":
    main()
