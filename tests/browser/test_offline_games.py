"""Games on a phone that loses its line, and gets it back."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.positions import WIN

pytestmark = pytest.mark.slow

SKIP_TO = """(moves) => {
    const key = `game:${document.querySelector(".match").dataset.match}`;
    localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), moves, unsent: true });
}"""


def mark(player):
    return player.status.get_by_text("Offline. The game goes on")


def expect_plies(player, count):
    expect(player.page.locator(".match")).to_have_attribute("data-ply", str(count))


def play_and_hear_reply(player):
    game = player.game()
    player.move(game.legal_moves()[0])
    expect_plies(player, len(game.moves) + 2)


def page_data(player, address, name):
    page = player.page.request.get(address).text()
    return json.loads(re.search(rf'<script id="{name}"[^>]*>(.*?)</script>', page)[1])


def on_server(player, address=None):
    return page_data(player, address or player.page.url, "state")


def test_games_against_the_ai_in_aeroplane_mode_reach_the_record_from_any_page(phone):
    phone.install("/privacy/")
    phone.go_offline()
    phone.page.goto("/")
    phone.move("11-15")
    expect_plies(phone, 2)
    expect(mark(phone)).to_be_visible()
    phone.press("Hint")
    phone.expect_status("Hint: ")
    play_and_hear_reply(phone)
    first, moves = phone.page.url, phone.moves()

    phone.reopen(first)
    phone.expect_moves(*moves)
    phone.check_page()
    phone.press("Undo")
    phone.expect_moves(*moves[:2])
    phone.resign()
    phone.press("Rematch")
    expect_plies(phone, 1)
    second = phone.page.url

    phone.page.goto("/rules/")
    with phone.page.expect_response(
        lambda reply: "games/" in reply.url and second[-13:-1] in (reply.request.post_data or "")
    ):
        phone.go_online()
    state = on_server(phone, first)
    assert (state["moves"], state["outcome"]["reason"], state["assisted"]) == (moves[:2], "resigned", True)
    assert (state["you"], state["rematch"] in second, on_server(phone, second)["you"]) == (
        ["red"],
        True,
        ["black"],
    )


def test_a_win_offline_leads_to_the_next_opponent_and_its_stars_reach_the_server(phone):
    phone.install().start(level=4)
    phone.go_offline()
    *moves, last = WIN.split()
    phone.page.evaluate(SKIP_TO, moves)
    phone.page.reload()
    phone.move(last)
    expect(phone.page.locator(".end-card .star.new")).to_have_count(2)
    phone.press("Next opponent: level 5")
    phone.expect_status("Offline, level 5 does its best in a second.")

    phone.go_online()
    expect(phone.status).not_to_contain_text("Offline")
    assert on_server(phone)["players"]["black"]["level"] == 5
    assert page_data(phone, "/", "opponents")["4"]["stars"] == ["win", "unaided"]


def test_a_game_goes_on_when_the_line_dies_in_silence_and_returns_to_the_server_without_a_load(phone):
    phone.install().start(level=2)
    play_and_hear_reply(phone)
    phone.page.evaluate("() => window.isSamePage = true")
    phone.line.hang()
    play_and_hear_reply(phone)
    expect(mark(phone)).to_be_visible()
    play_and_hear_reply(phone)

    phone.line.restore()
    expect(mark(phone)).to_have_count(0)
    play_and_hear_reply(phone)
    state = on_server(phone)
    assert (state["moves"], state["assisted"]) == (phone.moves(), False)
    assert phone.page.evaluate("() => window.isSamePage")


def test_two_people_begin_a_game_offline_and_open_its_address_before_the_server_knows_it(phone):
    phone.install()
    phone.line.cut()
    phone.page.goto("/")
    phone.page.locator("[name=ruleset][value=russian]").evaluate("radio => radio.click()")
    phone.page.locator("[name=black][value=human]").evaluate("radio => radio.click()")
    phone.move("c3-d4")
    expect_plies(phone, 1)
    phone.move("f6-g5")
    phone.expect_moves("c3-d4", "f6-g5")
    address = phone.page.url
    phone.page.goto("about:blank")

    phone.line.restore()
    phone.page.goto(address)
    phone.expect_moves("c3-d4", "f6-g5")
    expect(mark(phone)).to_have_count(0)
    assert on_server(phone)["moves"] == ["c3-d4", "f6-g5"]
    assert phone.page.title().startswith("Russian checkers")


def test_if_another_device_moved_meanwhile_both_games_are_kept_and_the_player_is_told(phone, visitor):
    phone.install().start(black="human")
    address, laptop = phone.page.url, visitor()
    laptop.page.context.add_cookies(phone.page.context.cookies())
    laptop.page.goto(address[address.index("/games/") :])
    phone.go_offline()
    laptop.move("9-13")
    laptop.expect_moves("9-13")
    phone.move("11-15")
    phone.expect_moves("11-15")

    phone.go_online()
    expect(phone.page.locator(".toast")).to_contain_text("Both are kept")
    expect(mark(phone)).to_have_count(0)
    phone.move("23-19")
    phone.expect_moves("11-15", "23-19")
    assert (on_server(phone)["moves"], on_server(phone, address)["moves"]) == (["11-15", "23-19"], ["9-13"])


def test_an_online_game_waits_and_says_so_after_a_reload(phone, visitor):
    friend = visitor()
    friend.forgive(*phone.forgiven)  # The invitation leads them over the same line.
    phone.install().invite(friend)
    phone.go_offline()
    phone.expect_status("Offline. Reconnecting…")
    phone.page.reload()
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("This game needs a connection")
    phone.check_page()
    phone.go_online()
    phone.expect_status("Your move.")
    phone.forgive("status of 404")
    phone.page.goto("/games/noSuchGame00/")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Nothing on this square")
