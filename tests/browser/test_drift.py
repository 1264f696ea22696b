"""The page says what is true, through lost connections and reloads, and says it to a screen reader too."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.player import pieces_of
from tests.support.positions import TWO_ROUTES

pytestmark = pytest.mark.slow


def test_a_reconnect_in_mid_jump_starts_the_jump_afresh(visitor):
    player = visitor(phone=True).start(fen=TWO_ROUTES)
    player.move("2x9")
    expect(player.status).to_contain_text("Keep jumping")
    player.go_offline()
    expect(player.status).to_contain_text("Offline")
    player.go_offline(False)
    expect(player.status).to_contain_text("Your move: you must capture")
    expect(player.button("Cancel move")).to_be_hidden()
    assert player.pieces() == pieces_of(TWO_ROUTES)


def test_a_resignation_confirmed_offline_arrives_and_the_focus_goes_to_the_result(under_way):
    red, black = under_way(clock="10+5")
    red.press("Resign")
    red.go_offline()
    expect(red.status).to_contain_text("The clock keeps running")
    red.press("Yes, resign")
    expect(red.status).to_contain_text("Your resignation will be sent")
    red.go_offline(False)
    for player in (red, black):
        expect(player.status).to_contain_text("Red resigned")
    expect(red.status).to_be_focused()


def test_no_socket_is_tried_until_the_server_answers(visitor):
    player, sockets, probes = visitor(), [], []
    player.page.on("websocket", lambda socket: "/games/" in socket.url and sockets.append(socket))
    player.start(black="human").move("11-15")
    player.expect_moves("11-15")
    player.forgive("502")
    player.page.route("**/ping", lambda route: (probes.append(route), route.fulfill(status=502)))
    player.page.evaluate("() => dispatchEvent(new Event('offline'))")
    while len(probes) < 3:
        player.page.wait_for_event("response")
    assert len(sockets) == 1
    player.page.unroute("**/ping")
    expect(player.status).to_contain_text("Black to move")
    assert len(sockets) == 2


def test_a_front_page_move_whose_start_failed_is_not_played_later(visitor):
    player = visitor()
    player.forgive("503")
    player.page.goto("/?black=human")
    player.page.route("**/games/new/", lambda route: route.fulfill(status=503, body="Down"), times=1)
    player.move("11-15")
    expect(player.page.locator(".board-notice")).to_contain_text("The site cannot be reached")
    player.press("Start game")
    expect(player.status).to_contain_text("Red to move")
    player.move("9-13")
    player.expect_moves("9-13")


def test_the_ais_reply_leaves_a_half_typed_move(visitor):
    player = visitor().start(level=1).open_more()
    field = player.page.get_by_label("Type a move")
    player.move("9-13")
    field.fill("10-")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    expect(field).to_have_value("10-")
    field.fill(str(player.game().legal_moves()[0]))
    field.press("Enter")
    expect(field).to_have_value("")


def test_cancelled_and_illegal_choices_are_spoken(visitor):
    player = visitor().start(black="human")
    last = player.heard.locator("p").last
    for squares, words in [
        ((11, 11), "Move cancelled"),
        ((11, 19), "That piece cannot go there. It can go to 15 or 16."),
        ((19,), "Square 19 is empty"),
    ]:
        player.key_in(*squares)
        expect(last).to_contain_text(words)
    player.key_in(11)
    player.page.keyboard.press("Escape")
    expect(last).to_contain_text("Move cancelled")


def test_a_flip_survives_a_reload_on_its_own_page_alone(visitor):
    player = visitor().start().open_more()
    for page in (player.page.url, "/analysis/", "/editor/"):
        player.page.goto(page)
        board = player.page.locator(".board")
        expect(board).to_have_attribute("data-bottom", "red")
        player.press("Flip")
        player.page.reload()
        expect(board).to_have_attribute("data-bottom", "black")
