"""Imports collections of several sizes while two bystanders play, then times search and the explorer.

python -m benchmarks.library    # about 5 minutes
"""

import asyncio
import json
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.crowds import bystanders
from benchmarks.growth import ROUNDS, milliseconds
from benchmarks.load import wait_for_the_ai
from benchmarks.usage import memory_mb
from games.engine import pdn
from tests.support.clients import Visitor, signed_up
from tests.support.positions import random_game
from tests.support.servers import ROOT, Server, environment

SIZES = (1_000, 5_000, 25_000)
TURNS = 48
SYLLABLES = ("al", "bo", "cam", "den", "el", "fox", "gil", "har", "ing", "jo", "ken", "lo", "mar", "ness")


def random_pdn(seed: int) -> str:
    """About 450 bytes, like a real game. One of 2,744 names has each side."""
    rng = random.Random(seed)
    red, black = ("".join(rng.choices(SYLLABLES, k=3)).title() for _ in range(2))
    tags = {"Event": f"Open {rng.randrange(1900, 2000)}", "Black": red, "White": black}
    tags["Result"] = rng.choice(["1-0", "0-1", "1/2-1/2"])
    return pdn.write(pdn.Record(tags=tags, moves=random_game(seed, TURNS, draws="none").moves))


def database_mb(site: Server) -> float:
    with closing(sqlite3.connect(site.data_dir / "crownhead.sqlite3")) as database:
        pages, free, size = (
            database.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return float((pages - free) * size / 2**20)


def is_being_removed(site: Server) -> bool:
    with closing(sqlite3.connect(site.data_dir / "crownhead.sqlite3")) as database:
        return bool(database.execute("SELECT 1 FROM study_collection WHERE is_deleted").fetchone())


def describe(delays: list[float], usual: float) -> str:
    return f"median move {statistics.median(delays) / usual:.1f} times the usual, worst {max(delays):.0f} ms"


def import_games(site: Server, owner: Visitor, games: list[str]) -> str:
    asyncio.run(wait_for_the_ai(site))
    with bystanders.playing(site.url) as idle:
        time.sleep(3)
    data, disk, memory = "\n".join(games).encode(), database_mb(site), memory_mb(site.process.pid)
    with bystanders.playing(site.url) as delays:
        began = time.monotonic()
        collection = owner.import_file(data)
        accepted = time.monotonic() - began
        while not json.loads(owner.get(f"/import/{collection}/progress/"))["finished"]:
            time.sleep(0.2)
        seconds = time.monotonic() - began
    thousands = len(games) / 1000
    print(
        f"{len(games):,} games, {len(data) / 2**20:.1f} MB: accepted in {accepted:.1f} s, "
        f"read in {seconds:.1f} s. For each 1,000: {seconds / thousands:.2f} s, "
        f"and {(database_mb(site) - disk) / thousands:.2f} MB on disk. "
        f"Peak memory {memory_mb(site.process.pid) / memory:.2f} times that before; "
        f"{describe(delays, statistics.median(idle))}.",
        flush=True,
    )
    return collection


def add_history(site: Server, owner: Visitor, games: int) -> None:
    settings = {"DJANGO_SETTINGS_MODULE": "site_config.settings", **site.settings}
    command = [sys.executable, "-m", "benchmarks.crowds.veteran", str(games), "--rated"]
    subprocess.run(command, env=environment(site.data_dir, **settings), cwd=ROOT, check=True)
    for source in ("mine", "rated"):
        while not (answer := json.loads(owner.get(f"/analysis/explorer/?source={source}")))["whole"]:
            pass
        assert answer["total"] == games


def questions(collection: str) -> dict[str, str]:
    def explore(source: str, moves: str = "") -> str:
        return f"/analysis/explorer/?{urlencode({'source': source, 'moves': moves})}"

    def search(**fields: str) -> str:
        return f"/import/{collection}/?{urlencode(fields)}"

    return {
        "explorer, the start": explore(collection),
        "explorer, after 4 turns": explore(collection, "11-15 23-19 8-11 22-17"),
        "explorer, after 20 turns": explore(collection, " ".join(map(str, random_game(0, 20).moves))),
        "explorer, my games": explore("mine"),
        "explorer, rated games": explore("rated"),
        "the list, last page": search(page="9999"),
        "search, a common name": search(player="mar"),
        "search, a rare name": search(player="marfox"),
        "search, no such name": search(player="nobody"),
        "search, a year": search(year="1954"),
        "search, a position": search(fen="W:W19,21,22,24-32:B1-7,9-12,15"),
        "search, four filters": search(player="mar", result="won", year="1900-1960", opening="Old Faithful"),
    }


def main() -> None:
    games = [random_pdn(seed) for seed in range(max(SIZES))]
    asked = []
    with ExitStack() as stack:
        for size in SIZES:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            site = stack.enter_context(Server(folder, CROWNHEAD_RATE_LIMITS="off"))
            owner = asyncio.run(signed_up(site, "veteran"))
            collection = import_games(site, owner, games[:size])
            if size in (min(SIZES), max(SIZES)):
                add_history(site, owner, size)
                asked.append({name: partial(owner.get, path) for name, path in questions(collection).items()})
        print(f"{'':28}{min(SIZES):>10,}{max(SIZES):>10,}{'ratio':>8}")
        for name in asked[0]:
            # The two sizes take turns, so that other work on the machine slows both alike.
            rounds = [[milliseconds(calls[name]) for calls in asked] for _ in range(ROUNDS)]
            small, large = map(min, zip(*rounds, strict=True))
            print(f"{name:28}{small:8.1f}ms{large:8.1f}ms{large / small:8.2f}")
        with bystanders.playing(site.url) as delays:
            began = time.monotonic()
            owner.post(f"/import/{collection}/delete/")
            answered = time.monotonic() - began
            while is_being_removed(site):
                time.sleep(0.2)
        print(
            f"Deleting the largest: answered in {answered:.2f} s, "
            f"removed in {time.monotonic() - began:.1f} s, worst move {max(delays):.0f} ms."
        )


if __name__ == "__main__":
    main()
