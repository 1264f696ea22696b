"""What each page and download of a round robin costs a real server, with all its games played.

python -m benchmarks.round_robin [--players 256]
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import django

from benchmarks import usage
from benchmarks.load import long_game
from tests.support.servers import ROOT, Server, environment

PAGES = ("", "projector/", "crosstable/", "crosstable/?page=20")
DOWNLOADS = ("standings.csv", "standings.json", "games.pdn")
TRIES = 3


def fill(players: int) -> None:
    """In the data folder that the environment names. It prints the tournament's path."""
    django.setup()
    from tests.support.round_robins import played_round_robin

    print(played_round_robin(players, " ".join(long_game(random.Random(0))[:50])).get_absolute_url())


def size_of(url: str) -> int:
    with urllib.request.urlopen(url, timeout=600) as response:
        return len(response.read())


def measure(server: Server, url: str) -> tuple[float, int]:
    """The server's CPU-seconds, and the bytes that it sent."""
    before = usage.cpu_seconds(server.process.pid)
    size = size_of(url)
    return usage.cpu_seconds(server.process.pid) - before, size


def report(server: Server, path: str) -> None:
    size_of(f"{server.url}/rules/")
    print(f"The first view after a change: {measure(server, server.url + path)[0]:.2f} CPU-seconds")
    memory = usage.memory_mb(server.process.pid)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(size_of, [f"{server.url}{path}standings.csv"] * 4))
    print(f"Four CSV files at once: {usage.memory_mb(server.process.pid) - memory:.0f} MB more memory")
    print(f"{'':24}CPU-seconds        KB")
    for name in (*PAGES, *DOWNLOADS):
        tries = [measure(server, server.url + path + name) for _ in range(TRIES if name in PAGES else 1)]
        seconds = statistics.median(seconds for seconds, _ in tries)
        print(f"{name or 'the standings':24}{seconds:11.2f}{tries[0][1] / 1024:10,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the pages and downloads of a round robin.")
    parser.add_argument("--players", type=int, default=256)
    parser.add_argument("--fill", action="store_true", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.fill:
        return fill(asked.players)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), CROWNHEAD_RATE_LIMITS="off") as server:
        command = [sys.executable, "-m", "benchmarks.round_robin", "--fill", f"--players={asked.players}"]
        settings = environment(server.data_dir, DJANGO_SETTINGS_MODULE="site_config.settings")
        return report(server, subprocess.check_output(command, env=settings, cwd=ROOT, text=True).strip())


if __name__ == "__main__":
    main()
