"""A real Chromium against the real server. Keep the ORM out of these modules."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.servers import Server
from tests.browser.player import Player

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), CROWNHEAD_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log, running.log


# Not for the session: Playwright's event loop would break the async tests that follow.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
        path = next(on_path, playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("No Chromium. Install your system's, or run: .venv/bin/playwright install chromium")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visitor(browser, server):
    """Makes a new visitor with cookies of their own. Any console error fails the test."""
    players = []

    def make(*, phone=False, url=server.url, **options):
        size = {"width": 390, "height": 844} if phone else {"width": 1280, "height": 720}
        options = {"viewport": size, "has_touch": phone, "is_mobile": phone} | options
        players.append(Player(browser.new_context(base_url=url, **options).new_page(), touch=phone))
        return players[-1]

    yield make
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.page.context.close()
    assert errors == []
