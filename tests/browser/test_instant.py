"""The first move, a rematch and the next opponent load no page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.player import Player

pytestmark = pytest.mark.slow

# Counts what a page leaves running: its intervals and its open sockets.
COUNT_RUNNING = """{
    const running = (window.running = new Set());
    const { setInterval: set, clearInterval: clear } = window;
    window.setInterval = (...given) => { const id = set(...given); running.add(id); return id; };
    window.clearInterval = (id) => { running.delete(id); clear(id); };
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); running.add(this); }
        close() { running.delete(this); super.close(); }
    };
}"""


def loads_of(player: Player) -> list[str]:
    loads: list[str] = []
    player.page.on("request", lambda one: loads.append(one.url) if one.is_navigation_request() else None)
    return loads


def expect_ply(player: Player, ply: int) -> None:
    expect(player.page.locator(".match[data-status=playing]")).to_have_attribute("data-ply", str(ply))


def rematch(player: Player) -> None:
    """Without the pauses in which a new button ignores a finger."""
    before = player.page.url
    for action in ("abort-game", "rematch"):
        button = player.page.locator(f"[data-action={action}]:visible").first
        button.evaluate("button => { button.ariaDisabled = 'false'; button.click(); }")
    expect(player.page).not_to_have_url(before)
    expect_ply(player, 0)


def test_from_the_first_move_to_a_rematch_and_back(visitor) -> None:
    player = visitor(phone=True)
    page = player.page
    page.goto("/")
    front, loads = page.url, loads_of(player)
    player.move("11-15", keys=True)
    expect_ply(player, 2)
    expect(player.square(15)).to_be_focused()
    expect(player.heard).to_contain_text("The game has started.")
    expect(page).to_have_title(re.compile("^● Your move · American checkers"))
    first = page.url
    assert first.endswith(page.locator("link[rel=canonical]").get_attribute("href"))
    player.resign()
    player.double_tap("Rematch")
    expect(page).not_to_have_url(first)
    expect_ply(player, 1)
    assert loads == []

    second = page.url
    page.go_back()
    player.expect_status("resigned")
    page.go_back()
    expect(player.button("Start game")).to_be_visible()
    page.go_forward()
    player.expect_status("resigned")
    page.go_forward()
    expect_ply(player, 1)
    assert loads == [first, front, first, second]


def test_a_refusal_and_a_lost_line_leave_the_panel_as_it_was(visitor) -> None:
    player = visitor()
    page = player.page
    page.goto("/?fen=B:W99:B1")
    loads = loads_of(player)
    player.forgive("400")
    player.press("Start game")
    expect(page.get_by_role("alert")).to_contain_text("99")
    page.get_by_label("Starting position").fill("")
    pieces = player.pieces()
    player.go_offline()
    player.move("11-15")
    expect(page.locator(".board-notice")).to_contain_text("You are offline")
    assert player.pieces() == pieces
    player.go_offline(False)
    assert loads == []
    player.move("9-13")
    expect_ply(player, 2)
    assert str(player.game().moves[0]) == "9-13"


def test_the_board_waits_while_the_game_is_on_its_way(visitor) -> None:
    player, held = visitor(), []
    player.page.goto("/")
    player.page.route("**/games/new/", lambda route: held.append(route))
    with player.page.expect_request("**/games/new/"):
        player.double_tap("Start game")
    player.choose(11)
    expect(player.page.locator(".board-notice")).to_contain_text("Starting the game")
    assert (player.marked("movable"), len(held)) == ([], 1)
    held[0].continue_()
    expect_ply(player, 0)


def test_the_board_keeps_its_place_and_size(visitor) -> None:
    player = visitor(phone=True)

    def places() -> list[object]:
        found = []
        for width, height in ((360, 560), (390, 844), (844, 390), (768, 1024), (1280, 800)):
            player.page.set_viewport_size({"width": width, "height": height})
            found.append(player.page.locator(".board").bounding_box())
        return found

    player.page.goto("/")
    before = places()
    player.move("11-15")
    expect_ply(player, 2)
    assert places() == before


def test_a_page_of_another_release_is_loaded_whole(visitor) -> None:
    player = visitor()
    player.page.goto("/")
    player.page.evaluate(
        "() => document.querySelector('#next-page').content.querySelector('script').src += '?old'"
    )
    loads = loads_of(player)
    player.press("Start game")
    expect_ply(player, 0)
    assert loads == [player.page.url]


def test_rematches_leave_nothing_behind(visitor) -> None:
    player = visitor()
    player.page.add_init_script(COUNT_RUNNING)
    player.start(black="human")
    devtools = player.page.context.new_cdp_session(player.page)

    def held() -> dict[str, int]:
        expect(player.page.locator("[data-settling]")).to_have_count(0)
        devtools.send("HeapProfiler.collectGarbage")
        # Playwright's own elements hold no listeners, so they do not count.
        listeners = devtools.send("Memory.getDOMCounters")["jsEventListeners"]
        return {"listeners": listeners, "running": player.page.evaluate("() => running.size")}

    rematch(player)
    before, loads = held(), loads_of(player)
    for _ in range(5):
        rematch(player)
    assert (held(), loads) == (before, [])
