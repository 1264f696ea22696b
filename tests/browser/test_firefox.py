"""The main cases again, in Firefox."""

import shutil
import time

import pytest

from games.engine import Ruleset
from games.study.learn import puzzles
from tests.support.browser.firefox import Tab, running_firefox
from tests.support.browser.player import path_of
from tests.support.browser.slow_line import slow_line
from tests.support.positions import LONG_WAY_ROUND, played, short_win
from tests.support.servers import Server

pytestmark = pytest.mark.slow
FINGER_AND_MOUSE = pytest.mark.parametrize("pointer", ["touch", "mouse"])


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("No Firefox. Install your system's.")
    with running_firefox(program, tmp_path_factory.mktemp("firefox")) as running:
        yield running


@pytest.fixture
def new_tab(firefox, server):
    """Any script error fails the test."""
    tabs = []
    firefox.errors.clear()

    def make(pointer="mouse", url=server.url):
        tabs.append(Tab(firefox, url, pointer))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.close()
    assert firefox.errors == []


def start(tab, query):
    tab.go(f"/?{query}")
    tab.tap(".start .for-friend .primary" if "mode=friend" in query else ".start button")
    tab.wait_for("document.querySelector('.match[data-ply]') !== null")


@FINGER_AND_MOUSE
def test_dragging_on_the_front_page_against_the_ai_and_in_a_puzzle(new_tab, pointer):
    tab = new_tab(pointer)
    tab.go("/")
    tab.drag(11, 15)
    tab.wait_for("document.querySelector('.match[data-ply=\"2\"]') !== null")
    tab.drag(*path_of(played(" ".join(tab.moves())).legal_moves()[0]))
    tab.wait_for("document.querySelector('.match[data-ply=\"4\"]') !== null")
    tab.expect(".status", "Your move")

    puzzle = next(one for one in puzzles.of_ruleset(Ruleset.AMERICAN) if one.theme == "two-for-one")
    tab.go(f"/puzzles/{puzzle.id}/")
    for move in puzzle.solution[::2]:
        tab.drag(*path_of(move))
    tab.expect(".status", "Solved!")


@FINGER_AND_MOUSE
def test_a_flying_king_takes_the_route_that_it_was_dragged(new_tab, pointer):
    tab = new_tab(pointer)
    start(tab, f"black=human&ruleset=international&fen={LONG_WAY_ROUND}")
    tab.drag(30, 21, 14, 23, 16)
    tab.expect(".move-list", "30x21x14x23x16")


def test_a_double_click_on_offer_draw_and_then_a_whole_game(new_tab):
    tab, game = new_tab(), short_win()
    start(tab, "black=human")
    tab.tap("[data-action=more]")
    tab.tap("[data-action=offer-draw]", times=2)
    tab.tap("[data-action=decline-draw]")
    tab.expect(".status", "The draw offer was declined")
    for move in game.moves:
        tab.drag(*path_of(move))
    tab.expect(".status", f"{game.outcome.winner.title()} wins")
    assert tab.moves() == list(map(str, game.moves))


def test_joining_twice_on_a_slow_line(new_tab, server):
    host = new_tab()
    start(host, "mode=friend&color=black")
    code = host.evaluate("document.querySelector('.invite').dataset.code")
    with slow_line(server.port, delay=0.3) as url:
        friend = new_tab(url=url)
        friend.go(f"/join/{code}/")
        friend.tap("main form .primary", times=2)
        friend.drag(11, 15)
        host.expect(".move-list", "11-15")


def test_after_an_outage_the_first_socket_that_is_tried_opens(new_tab, tmp_path):
    """Each failed handshake makes Firefox hold the next one back for longer."""
    with Server(tmp_path) as server:
        tab = new_tab(url=server.url)
        start(tab, "black=human")
        tab.drag(11, 15)
        tab.wait_for("document.querySelector('.match[data-ply=\"1\"]') !== null")
        tab.evaluate("""(window.sockets = 0, window.WebSocket = class extends WebSocket {
            constructor(url) { super(url); sockets += url.includes("/ws/games/"); }
        }, null)""")
        server.kill()
        tab.expect(".status", "Offline")
        time.sleep(5)
        server.start()
        tab.expect(".status", "Black to move")
        assert tab.evaluate("sockets") == 1
