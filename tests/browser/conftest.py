"""A real Chromium against the real server. Keep the ORM out of these modules."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser.line import Line
from tests.support.browser.phone import Phone
from tests.support.browser.player import Player
from tests.support.servers import QUICK_PASSWORDS, Server

expect.set_options(timeout=30_000)
# The shell comes first: it draws no window of its own around each page, and so takes far less processor time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
COACH_OFF = "try { localStorage.coach ??= false } catch {}"
# Nobody listens, and filling the usual small sound buffer takes a tenth of a game's processor time.
LARGE_SOUND_BUFFER = """window.AudioContext = class extends AudioContext {
    constructor(options) { super({ ...options, latencyHint: 1 }); }
};"""


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    settings = {"CROWNHEAD_RATE_LIMITS": "off", "CROWNHEAD_ALLOWED_HOSTS": "checkers.test", **QUICK_PASSWORDS}
    with Server(tmp_path_factory.mktemp("site"), **settings) as running:
        yield running
        assert "Traceback" not in running.log, running.log


# Not for the session: Playwright's event loop would break the async tests that follow.
@pytest.fixture(scope="package")
def chromium():
    """Playwright's launcher, and the program that it is to run."""
    with sync_playwright() as playwright:
        on_path = filter(None, map(shutil.which, CHROMIUMS))
        path = next(on_path, playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("No Chromium. Install your system's, or run: .venv/bin/playwright install chromium")
        yield playwright.chromium, path


@pytest.fixture(scope="package")
def browser(chromium):
    launcher, path = chromium
    with closing(launcher.launch(executable_path=path)) as running:
        yield running


@pytest.fixture
def visitor(browser, server, sql):
    """Makes a visitor with cookies of their own. Animations are on, and a console error fails the test.

    Unless `coach` is given, they have switched the coach off, so that a random move is not stopped.
    """
    players = []
    sql("DELETE FROM games_seek")  # An earlier test's would still be offered.

    def make(*, phone=False, size=None, url=server.url, coach=False, **options):
        width, height = size or ((390, 844) if phone else (1280, 720))
        options = {
            "viewport": {"width": width, "height": height},
            "has_touch": phone,
            "is_mobile": phone,
            "service_workers": "block",
        } | options
        players.append(Player(browser.new_context(base_url=url, **options).new_page(), touch=phone))
        players[-1].page.context.add_init_script(LARGE_SOUND_BUFFER + ("" if coach else COACH_OFF))
        return players[-1]

    yield make
    errors = [error for player in players for error in player.faults]
    for player in players:
        player.page.context.close()
    assert errors == []


@pytest.fixture
def phone(chromium, server, tmp_path):
    """A visitor who can really go offline. The coach is off, and a console error fails the test."""
    launcher, path = chromium

    def launch():
        context = launcher.launch_persistent_context(
            tmp_path / "profile",
            executable_path=path,
            base_url=line.url,
            viewport={"width": 390, "height": 844},
            has_touch=True,
            is_mobile=True,
        )
        context.add_init_script(LARGE_SOUND_BUFFER + COACH_OFF)
        return context

    with Line(server.port) as line:
        player = Phone(launch, line)
        player.forgive("net::ERR_", "WebSocket connection to", "status of 502", "when fetching the script")
        yield player
        player.page.context.close()
    assert player.faults == []


@pytest.fixture
def under_way(visitor):
    """Red and Black, by default on phones, in an online game in which both have moved."""

    def start(size=None, *, red_on_phone=True, **choices):
        red, black = visitor(phone=red_on_phone, size=size), visitor(phone=True, size=size)
        red.invite(black, **choices)
        red.move("11-15", drag=True)
        expect(black.page).to_have_title(re.compile("Your move"))
        black.move("23-19", drag=True)
        red.expect_moves("11-15", "23-19")
        return red, black

    return start


@pytest.fixture
def sql(server):
    """Runs one statement on the server's database, and gives its rows."""

    def run(statement, *values):
        path = server.data_dir / "crownhead.sqlite3"
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            return database.execute(statement, values).fetchall()

    return run
