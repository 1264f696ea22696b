"""How soon a phone can move a piece, and how smoothly: python -m benchmarks.page_speed

Chromium runs with DevTools' Slow 4G profile, and a CPU that is four times slower.
"""

import argparse
import math
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import BrowserType, CDPSession, Page, sync_playwright

from tests.support.browser.line import Line
from tests.support.servers import Server

SLOW_4G = {"offline": False, "latency": 562.5, "downloadThroughput": 180_000, "uploadThroughput": 84_375}
CPU_SLOWDOWN = 4
DRAG_SECONDS = 3

# The time of the frame after the one in which a piece first could be moved.
_WATCH = """window.movable = new Promise((done) => new MutationObserver((_, observer) => {
    if (!document.querySelector(".square.movable")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] }));"""
# A piece must also be seen, so this waits for its picture. A file that was under way by then counts in full.
_ARRIVAL = """async () => {
    const drawn = await movable;
    await new Promise((wake) => setTimeout(wake, 3000));
    const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const at = Math.max(drawn, files.find(({ name }) => name.includes("/img/pieces/")).responseEnd);
    const begun = files.filter(({ startTime }) => startTime < at);
    return [at / 1000, begun.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000, begun.length];
}"""
_COUNT_FRAMES = """() => {
    window.frameTimes = [];
    const count = (at) => (frameTimes.push(at), requestAnimationFrame(count));
    requestAnimationFrame(count);
}"""


@contextmanager
def slow_phone(chromium: BrowserType, profile: Path) -> Iterator[tuple[Page, CDPSession]]:
    program = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium"))), None)
    context = chromium.launch_persistent_context(
        profile,
        executable_path=program,
        viewport={"width": 390, "height": 844},
        device_scale_factor=2,
        is_mobile=True,
        has_touch=True,
    )
    with closing(context):
        page = context.pages[0]
        page.set_default_timeout(120_000)
        page.add_init_script(_WATCH)
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_4G)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        yield page, devtools


def centre_of(page: Page, square: int) -> tuple[float, float]:
    box = page.locator(f'[data-square="{square}"]').bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page: Page, devtools: CDPSession) -> dict[str, float]:
    """Carries a man in circles over the board, and then plays 11-15 with it."""

    def touch(kind: str, *points: tuple[float, float]) -> None:
        touches = [{"x": x, "y": y} for x, y in points]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    x, y = centre_of(page, 11)
    touch("touchStart", (x, y))
    page.evaluate(_COUNT_FRAMES)
    began = time.monotonic()
    while (angle := 4 * (time.monotonic() - began)) < 4 * DRAG_SECONDS:
        touch("touchMove", (x + 90 * math.sin(angle), y - 90 + 90 * math.cos(angle)))
    frames = page.evaluate("() => frameTimes")
    touch("touchMove", centre_of(page, 15))
    touch("touchEnd")
    began = time.monotonic()
    page.locator(".match[data-ply]").wait_for()
    return {
        "A drag: frames a second (the aim is 60)": 1000 * (len(frames) - 1) / (frames[-1] - frames[0]),
        "A drag: longest frame, ms": max(after - before for before, after in pairwise(frames)),
        "From the first move to the game's panel, s": time.monotonic() - began,
    }


def measure(chromium: BrowserType, port: int, profile: Path) -> dict[str, float]:
    with Line(port) as line:
        with slow_phone(chromium, profile) as (page, _):
            page.goto(line.url)
            seconds, kilobytes, requests = page.evaluate(_ARRIVAL)
            page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
        # DevTools slows only the page's own requests. The line now delays the service worker's as well.
        line.delay = SLOW_4G["latency"] / 1000
        with slow_phone(chromium, profile) as (page, devtools):
            page.goto(line.url)
            later, _, _ = page.evaluate(_ARRIVAL)
            line.delay = 0
            dragged = drag(page, devtools)
    return {
        "First visit: s until a piece can be moved (the aim is 2)": seconds,
        "First visit: KB by then (the aim is 150)": kilobytes,
        "First visit: requests by then": requests,
        "Later visit, in a reopened browser: s (the aim is 0.5)": later,
        **dragged,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs, figures = parser.parse_args().runs, defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "site")) as server,
        sync_playwright() as playwright,
    ):
        # The first run warms the server, and is not counted.
        for run in range(runs + 1):
            for name, value in measure(playwright.chromium, server.port, Path(folder, str(run))).items():
                figures[name].append(value)
    for name, (_, *values) in figures.items():
        print(f"{name}: median {statistics.median(values):.2f}, from {min(values):.2f} to {max(values):.2f}")


if __name__ == "__main__":
    main()
