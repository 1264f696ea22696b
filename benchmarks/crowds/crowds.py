"""Each crowd prepares, yields, comes, and then yields what became of it."""

import asyncio
import json
import os
import random
import re
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.error import HTTPError

from benchmarks.load import TURNS, long_game
from benchmarks.usage import temporary_mb
from games.engine import pdn
from tests.support import raw
from tests.support.clients import Visitor, friend_game, play, signed_up
from tests.support.positions import random_game
from tests.support.servers import ROOT, Server, environment, manage

Item = TypeVar("Item")
Steps = Iterator[str]

VETERANS_GAMES = 20_000


def together(action: Callable[[Item], object], items: Iterable[Item]) -> str:
    """All at once. Says how many got each status."""

    def attempt(item: Item) -> int:
        try:
            action(item)
        except HTTPError as error:
            return error.code
        return 200

    items = list(items)
    with ThreadPoolExecutor(len(items)) as threads:
        answers = Counter(threads.map(attempt, items))
    return ", ".join(
        f"{n} {'served' if code == 200 else f'got {code}'}" for code, n in sorted(answers.items())
    )


def with_cookies(site: Server, count: int) -> list[Visitor]:
    visitors = [Visitor(site.url) for _ in range(count)]
    for visitor in visitors:
        visitor.get("/join/")
    return visitors


def nobody(site: Server) -> Steps:
    yield ""
    time.sleep(15)
    yield ""


def sign_ups(site: Server) -> Steps:
    def sign_up(numbered: tuple[int, Visitor]) -> None:
        number, visitor = numbered
        passwords = dict.fromkeys(("password1", "password2"), "two-for-one-shot")
        assert visitor.post("/accounts/signup/", username=f"pupil{number}", **passwords) == ""
        assert any(name.startswith("sessionid") for name in visitor.cookies)

    visitors = with_cookies(site, 100)
    yield ""
    yield together(sign_up, enumerate(visitors))


def page_loads(site: Server) -> Steps:
    paths = ["/", "/rules/", "/strategy/", "/leaderboard/"] * 50
    yield ""
    yield together(lambda path: Visitor(site.url).get(path), paths)


def first_visits(site: Server) -> Steps:
    """The front page with the files that it names, as a browser with an empty cache fetches them."""

    def visit(visitor: Visitor) -> None:
        for path in set(re.findall(r'"(/static/[^"]+\.(?:css|js|svg))"', visitor.get("/"))):
            visitor.get(path)

    visitors = [Visitor(site.url) for _ in range(200)]
    yield ""
    yield together(visit, visitors)


def deaf_watchers(site: Server) -> Steps:
    """One visitor moves as fast as the server allows, before 480 sockets that never read."""

    async def come() -> str:
        player, script = Visitor(site.url), long_game(random.Random(1))
        match_id = await player.create(black="human", draws="tournament")
        socket = await player.open(match_id)
        watchers = [raw.watcher(site.port, match_id) for _ in range(480)]
        states, end = 0, time.monotonic() + 50
        while time.monotonic() < end:
            ply = socket.state["ply"]
            await (socket.say("move", move=script[ply], ply=ply) if ply < TURNS else socket.say("undo"))
            if (await socket.receive())["type"] == "state":
                states += 1
            else:
                await asyncio.sleep(0.5)
        return f"{states} states sent, {sum(not raw.is_open(one) for one in watchers)} watchers dropped"

    yield ""
    yield asyncio.run(come())


def unfinished_uploads(site: Server) -> Steps:
    """200 of 2.9 MB, each then fed a byte every ten seconds."""
    yield ""
    with ExitStack() as stack:
        uploads = [
            stack.enter_context(raw.request(site.port, "POST", "/import/", "Content-Length: 3000000"))
            for _ in range(200)
        ]
        held, began, piece = 0.0, time.monotonic(), b"x" * 2_900_000
        while time.monotonic() - began < 400 and any(map(raw.is_open, uploads)):
            for upload in uploads:
                with suppress(OSError):
                    upload.sendall(piece)
            held, piece = max(held, temporary_mb(site.process.pid)), b"x"
            time.sleep(10)
        left = sum(map(raw.is_open, uploads))
        yield f"at most {held:.0f} MB of temporary files; {left} still open at the end"


def imports(site: Server, file: Path | None = None) -> Steps:
    def import_and_wait(visitor: Visitor) -> None:
        upload = visitor.post("/import/", text=text)
        for _ in range(300):
            if "<progress" not in visitor.get(f"/import/{upload}/"):
                return
            time.sleep(2)
        raise TimeoutError(f"Import {upload} did not finish.")

    games = (pdn.write(pdn.Record(moves=random_game(seed, 50).moves)) for seed in range(724))
    text = file.read_text("latin-1") if file else "\n".join(games)
    visitors = with_cookies(site, 30)
    yield ""
    yield together(import_and_wait, visitors)


def downloads(site: Server, path: str = "/accounts/export/") -> Steps:
    """Twelve at once, of a history of 20,000 games."""

    def download(_: int) -> None:
        text = veteran.get(path)
        games = text.count("[Event ") if "pdn" in path else len(json.loads(text)["games"])
        assert games == VETERANS_GAMES

    veteran = _veteran(site)
    yield ""
    yield together(download, range(12))


def deletion(site: Server) -> Steps:
    """Of an account that has played 20,000 games, and imported 74,000."""
    veteran = _veteran(site)
    games = [pdn.write(pdn.Record(moves=random_game(seed, 8).moves)) for seed in range(100)]
    for hundreds in (250, 250, 240):
        collection = veteran.import_file("\n".join(games * hundreds).encode())
        while "<progress" in veteran.get(f"/import/{collection}/"):
            time.sleep(2)
    yield ""
    began = time.monotonic()
    veteran.post("/accounts/delete/", password="two-for-one-shot")
    answered = time.monotonic() - began
    count = "from games.study.models import ImportedGame; print(ImportedGame.objects.count())"
    while int(manage(site.data_dir, "shell", "-v0", "-c", count, **site.settings).stdout):
        time.sleep(10)
    yield f"answered in {answered:.1f} s"


def _veteran(site: Server) -> Visitor:
    veteran = asyncio.run(signed_up(site, "veteran"))
    settings = {"DJANGO_SETTINGS_MODULE": "site_config.settings", **site.settings}
    command = [sys.executable, "-m", "benchmarks.crowds.veteran", str(VETERANS_GAMES)]
    subprocess.run(command, env=environment(site.data_dir, **settings), cwd=ROOT, check=True)
    return veteran


def stall(site: Server) -> Steps:
    """The server is stopped for two seconds, which is too short for an outage, while a move is on its way."""

    async def come() -> str:
        _, red, black = await friend_game(Visitor(site.url), Visitor(site.url), clock="5+0")
        await play([red, black], ["11-15", "23-19"])
        os.kill(site.process.pid, signal.SIGSTOP)
        await red.say("move", move="8-11", ply=2)
        await asyncio.sleep(2)
        os.kill(site.process.pid, signal.SIGCONT)
        return f"the mover's clock lost {300_000 - (await red.until(ply=3))['clock']['red']} ms"

    yield ""
    yield asyncio.run(come())


CROWDS: dict[str, Callable[[Server], Steps]] = {
    "nobody": nobody,
    "sign-ups": sign_ups,
    "page-loads": page_loads,
    "first-visits": first_visits,
    "watchers": deaf_watchers,
    "uploads": unfinished_uploads,
    "imports": imports,
    "exports": downloads,
    "histories": partial(downloads, path="/players/veteran/pdn/"),
    "deletion": deletion,
    "stall": stall,
}
