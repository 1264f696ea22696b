"""What the national rules ask of the board: refusals, the far row, long captures and draws."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_national_games import SMALL_PHONE
from tests.browser.test_serious_games import confirm
from tests.support.browser.player import centre

pytestmark = pytest.mark.slow

ONE_OR_TWO = "W:W32,45:B19,28,40"


@pytest.fixture
def player(visitor):
    return visitor(phone=True, size=SMALL_PHONE)


def test_a_refusal_names_its_rule_and_shows_the_route(player):
    for ruleset, fen, taps, rule, advice in [
        ("international-10", ONE_OR_TWO, [45], "take the most pieces", "Jump 32 to 23 to 14."),
        ("czech", "W:W21,K28:B17,24", ["a3"], "capture with a king", "Jump h2 to "),
        ("spanish", "W:W9,12:B13,K15", [9], "take the most kings", "Jump 12 to 19."),
        ("russian", "W:WK29:B19,22", ["a1", "d4"], "Land where you can", "Jump a1 to e5 to g3 or "),
        ("italian", "W:W22:B1,K18", [22, 13], "A man cannot capture a king", "Choose another move."),
    ]:
        player.start(black="human", ruleset=ruleset, fen=fen).choose(*taps)
        player.expect_status(rule)
        expect(player.heard).to_contain_text(advice)
        arrows = player.page.locator(".arrow.required")
        assert bool(arrows.count()) == advice.startswith("Jump")
        player.choose(player.marked("movable")[0])
        expect(arrows).to_have_count(0)


def test_a_drag_or_a_typed_move_is_refused_in_the_same_way(player):
    player.start(black="human", ruleset="brazilian", fen="W:W22:B10,17,18").open_more()
    field, arrow = player.page.get_by_label("Type a move"), player.page.locator(".arrow.required polyline")
    field.fill("c3xa5")
    field.press("Enter")
    player.expect_status("You must take the most pieces.")
    expect(arrow).to_have_count(1)
    player.choose("c3")
    expect(arrow).to_have_count(0)
    player.drag("c3", "a5")
    player.expect_status("Jump c3 to e5 to c7.")
    expect(arrow).to_have_count(1)
    player.drag("c3", "c7")
    player.expect_moves("c3xe5xc7")


@pytest.mark.parametrize(
    ("ruleset", "piece", "prompt", "heard"),
    [
        ("russian", "king", "It is a king now.", "and is crowned on f8."),
        ("brazilian", "man", "It stays a man.", "and passes the far row uncrowned."),
    ],
)
def test_a_man_that_jumps_on_from_the_far_row(player, ruleset, piece, prompt, heard):
    player.start(black="human", ruleset=ruleset, fen="W:W10:B1,7,8").choose("d6", "f8")
    player.expect_status(f"{prompt} Jump next to h6.")
    expect(player.square("f8")).to_have_accessible_name(f"Square f8, white {piece}, selected")
    expect(player.square("e7")).to_have_accessible_name("Square e7, black man, jumped")
    player.choose("h6")
    expect(player.heard).to_contain_text(heard)
    expect(player.square("h6")).to_have_accessible_name(f"Square h6, white {piece}")


def test_long_captures_on_ten_by_ten_take_two_taps_or_three(player):
    for fen, taps, move in [
        ("W:W33:B1,18,19,28,29", [33, 33], "33x22x13x24x33"),
        ("W:WK20:B9,11,13,17,18,42,43,45", [20, 16, 34], "20x3x26x48x34x7x16"),
    ]:
        player.start(black="human", ruleset="international-10", fen=fen).choose(*taps)
        player.expect_moves(move)


def test_a_double_click_sends_a_piece_round_its_only_circuit(player):
    player.start(black="human", ruleset="international-10", fen="W:W33:B1,18,19,28,29")
    player.square(33).dblclick()
    player.expect_moves("33x22x13x24x33")


def test_a_small_square_takes_a_touch_from_a_fingers_width(player):
    player.start(black="human", ruleset="international-10")
    for square, aside in [(32, {"x": 21, "y": 0}), (28, {"x": 0, "y": -21})]:
        point = centre(player.square(square).bounding_box())
        # A mouse, because Chromium itself moves a touch toward a button.
        player.page.mouse.click(**{axis: point[axis] + aside[axis] for axis in "xy"})
    player.expect_moves("32-28")


def test_a_lone_king_is_counted_down_to_its_draw(player):
    player.start(black="human", ruleset="international-10", fen="W:WK47,36:BK4")
    expect(player.terms).to_contain_text("0 of 10 moves against a lone king (5 each)")
    moves = ["47-42", "4-10", "42-48", "10-5", "48-43", "5-10", "43-48", "10-5", "48-42", "5-10"]
    for ply, move in enumerate(moves, 1):
        player.move(move)
        if ply == 2:
            player.expect_status("Draw in 8 moves, if the lone king holds out. White is ahead.")
    player.expect_status("A lone king held out for 5 moves.")


def test_a_conditional_reply_keeps_the_games_rules_and_notation(visitor, player):
    black = visitor()
    player.invite(black, ruleset="brazilian", color="red", clock="1d", fen="B:W22,28:B1,10,14,24")
    player.follow("Try lines")
    player.move("c5-d4")
    player.square("c3").and_(player.page.locator(".movable")).wait_for()
    player.choose("h2")
    player.expect_status("You must take the most pieces.")
    player.move("c3xc7")
    player.press("Save reply")
    player.expect_status("If c5-d4, then c3xe5xc7.")
    expect(player.page.locator(".replies li")).to_have_count(1)
    confirm(black, "c5-d4")
    black.expect_moves("c5-d4", "c3xe5xc7")
