"""Premoves, the clock's tools, phrases and drawing."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.player import centre

pytestmark = pytest.mark.slow

OPENING = ("11-15", "23-19")


def drawn(player):
    return player.page.locator(".board-marks .drawn")


def test_premoves_by_tap_drag_and_keyboard_are_played_cancelled_or_dropped(under_way):
    red, black = under_way(red_on_phone=False, clock="30+0")
    sent = []
    red.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text)))
    )
    red.page.reload()
    black.choose(24, 20)
    assert black.marked("premove") == [20, 24]
    black.choose(3)
    assert black.marked("premove") == []
    black.choose(22, 17)
    black.expect_status("Your premove is set")
    black.check_page()
    red.move("8-11")
    red.move("4-8")
    red.expect_moves(*OPENING, "8-11", "22-17", "4-8")

    red.key_in(9, 14)
    black.move("25-22")
    black.expect_moves(*OPENING, "8-11", "22-17", "4-8", "25-22", "9-14")
    assert [type(message["think"]) for message in sent if message["type"] == "move"] == [int] * 3
    for player in (red, black):
        expect(player.page.get_by_role("img", name="connection:")).to_have_count(2)

    red.drag(5, 9)
    assert red.marked("premove") == [5, 9]
    black.move("22-18")
    red.expect_status("Your premove is not legal now")
    assert (len(red.moves()), red.marked("premove")) == (8, [])


def test_a_piece_that_was_lifted_early_stays_in_the_hand(under_way):
    red, black = under_way()
    black.choose(22)
    red.move("8-11")
    black.expect_status("Your move")
    black.choose(17)
    red.expect_moves(*OPENING, "8-11", "22-17")


def test_a_single_forced_capture_plays_itself_only_if_asked_to(visitor):
    player = visitor().start(black="human")
    player.press("Settings")
    player.page.get_by_label("Play a single forced capture").check()
    player.press("Done")
    for move in ("11-15", "22-18"):
        player.move(move, drag=True)
    player.expect_moves("11-15", "22-18", "15x22")
    player.expect_status("Black to move, and must capture")
    player.press("Undo")
    player.expect_moves("11-15", "22-18")


def test_time_and_phrases_reach_the_opponent_who_can_mute_them(under_way):
    red, black = under_way((320, 568), clock="30+0")
    red.open_more().press("Give 15 seconds")
    expect(black.page.get_by_label("Black’s clock")).to_have_text("30:15")
    black.expect_status("Your opponent gave you more time.")
    red.press("Say something")
    red.check_page()
    red.double_tap("Good luck")
    expect(
        red.page.locator(".resign-dialog, .square.selected").and_(red.page.locator(":visible"))
    ).to_have_count(0)
    expect(black.heard).to_contain_text("Guest says: Good luck.")
    black.press("Say something")
    black.press("Mute opponents")
    expect(black.page.locator(".saying:visible")).to_have_count(0)
    red.press("Say something")
    red.press("Oops")
    red.move("8-11")
    black.expect_moves(*OPENING, "8-11")
    expect(black.heard).not_to_contain_text("Oops")


def test_the_panel_starts_a_game_against_the_ai_on_a_clock(visitor):
    player = visitor(phone=True, size=(375, 553))
    player.page.goto("/")
    player.page.get_by_text("More options").click()
    player.pick("Time against", "15+10")
    expect(player.page.locator(".summary")).to_contain_text("15+10.")
    player.move("11-15")
    expect(player.page.get_by_label("Red’s clock")).to_contain_class("running")
    for name in ("Hint", "More"):
        expect(player.button(name)).to_be_in_viewport(ratio=1)


def test_a_long_press_draws_and_moves_nothing(visitor):
    player = visitor(phone=True).start(black="human")
    start, end = (centre(player.square(number).bounding_box()) for number in (11, 15))
    player.touch_screen("Start", start)
    expect(drawn(player)).to_have_class(["circle drawn"])
    player.touch_screen("Move", end, after=0.7)
    player.touch_screen("End")
    expect(drawn(player)).to_have_class(["arrow drawn"])
    player.move("9-13", drag=True)
    player.expect_moves("9-13")
    expect(drawn(player)).to_have_count(0)


def test_the_analysis_board_saves_what_the_right_button_draws(visitor):
    player = visitor()
    page = player.page
    page.goto("/import/")
    page.locator("[name=text]").fill("{A start.} 1. 11-15 23-19 *")
    player.press("Import")
    page.wait_for_url(re.compile(r"/import/\w+/$"))
    page.goto(f"{page.url}1/")
    player.square(14).click(button="right")
    player.square(9).hover()
    page.mouse.down(button="right")
    player.square(13).hover()
    page.mouse.up(button="right")
    expect(page.locator(".saving-state")).to_have_text("Saved")
    assert "{[%csl G14][%cal G0913] A start.}" in page.request.get(f"{page.url}pdn/").text()
    page.reload()
    expect(drawn(player)).to_have_class(["circle drawn", "arrow drawn"])
    expect(page.locator(".move-list .comment")).to_have_text("A start.")
    player.square(14).click(button="right")
    expect(drawn(player)).to_have_count(1)
