"""What a long line costs a player's clock, and what a liar gains: python -m benchmarks.lag

Red is a program on a direct line. Black plays through a delaying proxy, in Chromium or as a program.
"""

import asyncio
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from benchmarks.delaying_proxy import delaying_proxy
from benchmarks.load import long_game, wait_for_the_ai
from games.engine import DEFAULT_RULESET
from games.engine.notation import read_path
from tests.support.clients import Visitor, friend_game, play
from tests.support.servers import Server

ROUND_TRIP = 0.2
REPLIES = 30
LIARS_PAUSE = 1.2

# Plays the next of these paths in the moment that a piece can move.
_REPLY_AT_ONCE = """(paths) => new MutationObserver(() => {
    if (!document.querySelector(".square.movable")) return;
    for (const square of paths.shift() ?? []) document.querySelector(`[data-square="${square}"]`).click();
}).observe(document.querySelector(".board"), { subtree: true, attributeFilter: ["class"] })"""
_WITHOUT_THINK = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
    send.call(this, JSON.stringify({ ...JSON.parse(text), think: undefined }));
};"""


async def instant_reply(
    site: Server, browser: Browser, script: list[str], round_trip: float, *, think: bool
) -> float:
    """The median milliseconds that Black's clock loses."""
    async with delaying_proxy(site.port, round_trip) as url:
        host, page = Visitor(site.url), await browser.new_page()
        red = await host.open(await host.create(mode="friend", draws="tournament", clock="10+0"))
        if not think:
            await page.add_init_script(_WITHOUT_THINK)
        await page.goto(f"{url}/join/{red.state['code']}/")
        await page.get_by_role("button", name="Join game").click()
        await red.until(type="presence", black=True)
        await page.evaluate(_REPLY_AT_ONCE, [read_path(move, DEFAULT_RULESET) for move in script[1::2]])
        clocks = []
        for ply in range(0, 2 * REPLIES + 2, 2):
            await asyncio.sleep(0.5)
            await red.say("move", move=script[ply], ply=ply)
            clocks.append((await red.until(ply=ply + 2))["clock"]["black"])
        await page.close()
    return float(statistics.median(clocks[index] - clocks[index + 1] for index in range(REPLIES)))


async def liars_gains(site: Server, script: list[str]) -> dict[int, float]:
    """By the number of Black's own moves: the seconds that it took, less those that it was charged."""
    _, red, black = await friend_game(Visitor(site.url), Visitor(site.url), draws="tournament", clock="10+0")
    await play([red, black], script[:2])
    taken, gains = 0.0, {}
    for ply in range(2, 120, 2):
        await play([red, black], script[ply : ply + 1], ply)
        began = time.monotonic()
        await asyncio.sleep(LIARS_PAUSE)
        taken += time.monotonic() - began
        await black.say("move", move=script[ply + 1], ply=ply + 1, think=0)
        charged = 600 - (await black.until(ply=ply + 2))["clock"]["black"] / 1000
        gains[ply // 2 + 1] = taken - charged
    return gains


async def is_last_moment_move_played(site: Server, script: list[str], *, think: bool) -> bool:
    """Black sends it with 50 ms on its own clock."""
    async with delaying_proxy(site.port, ROUND_TRIP) as url:
        _, red, black = await friend_game(Visitor(site.url), Visitor(url), clock="0.25+0")
        await play([red, black], script[:3])
        began = time.monotonic()
        await asyncio.sleep(14.95)
        said = {"think": round(1000 * (time.monotonic() - began))} if think else {}
        await black.say("move", move=script[3], ply=3, **said)
        return bool((await red.until(type="state"))["ply"] == 4)


async def measure(site: Server) -> None:
    await wait_for_the_ai(site)
    script = long_game(random.Random(0))
    async with async_playwright() as playwright:
        program = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium"))), None)
        browser = await playwright.chromium.launch(executable_path=program)
        for think in (False, True):
            direct, delayed = [
                await instant_reply(site, browser, script, trip, think=think) for trip in (0, ROUND_TRIP)
            ]
            is_played = await is_last_moment_move_played(site, script, think=think)
            print("With think:" if think else "Without think:")
            print(f"  an instant reply costs {direct:.0f} ms direct, and {delayed:.0f} ms through the proxy")
            print(
                f"  a move sent with 50 ms left {'is played' if is_played else 'loses on time'}", flush=True
            )
    gains = await liars_gains(site, script)
    print(
        f"A liar gains {gains[30]:.1f} s in a game of 60 turns, and {gains[60]:.1f} s in 60 moves of its own"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), CROWNHEAD_RATE_LIMITS="off") as site:
        asyncio.run(measure(site))


if __name__ == "__main__":
    main()
