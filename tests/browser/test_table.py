from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.browser.player import pieces_of
from tests.support.positions import NEARLY_DRAWN, TWO_ROUTES


def test_handing_a_side_to_the_ai_gives_the_other_to_the_human(visitor):
    player = visitor()
    player.page.goto("/")
    player.pick("Red (moves first)", "SartabaAI")
    expect(player.page.locator("[name=black][value=human]")).to_be_checked()


def test_a_link_presets_the_panel_and_its_game(visitor):
    player = visitor()
    choices = {"black": "human", "ruleset": "international", "fen": NEARLY_DRAWN, "quiet": 18}
    player.page.goto(f"/?{urlencode(choices)}")
    player.press("Start game")
    expect(player.terms).to_contain_text("International · 18 of 20 moves")
    assert player.pieces() == pieces_of(NEARLY_DRAWN)


def test_a_move_on_the_front_page_starts_the_game(visitor):
    player = visitor()
    player.page.goto("/")
    player.move("11-15")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    assert str(player.game().moves[0]) == "11-15"
    player.page.goto("/")
    player.follow("Continue your game")
    expect(player.status).to_contain_text("Your move")


@pytest.mark.slow
def test_hint_and_confirmed_resignation(visitor):
    player = visitor().start()
    player.press("Hint")
    expect(player.page.locator(".arrow")).to_have_count(1)
    player.move("11-15")
    player.press("Resign")
    player.press("Keep playing")
    player.press("Resign")
    player.press("Yes, resign")
    expect(player.status).to_contain_text("SartabaAI wins as Black")
    expect(player.status).to_contain_text("Red resigned")


@pytest.mark.slow
def test_a_draw_by_agreement(visitor):
    host, friend = visitor(), visitor()
    host.invite(friend)
    host.press("Offer draw")
    expect(friend.heard).to_contain_text("Red offers a draw")
    friend.press("Decline")
    expect(host.status).to_contain_text("declined")
    friend.press("Offer draw")
    host.press("Accept draw")
    expect(friend.status).to_contain_text("The players agreed")


def test_copying_the_code_without_the_clipboard_api(visitor):
    player = visitor()
    player.page.add_init_script("delete Navigator.prototype.clipboard")
    player.start(mode="friend")
    code = player.page.locator(".invite").get_attribute("data-code")
    player.press("Copy code")
    player.page.goto("/join/")
    player.page.get_by_label("Have a code").press("ControlOrMeta+V")
    expect(player.page.get_by_label("Have a code")).to_have_value(code)


@pytest.mark.slow
@pytest.mark.parametrize(("phone", "scheme"), [(False, "light"), (True, "dark")])
def test_every_state_passes_axe_with_the_board_on_the_first_screen(visitor, phone, scheme):
    player, friend = (visitor(phone=phone, color_scheme=scheme) for _ in range(2))
    player.page.goto("/")
    expect(player.page.locator(".board")).to_be_in_viewport(ratio=1)
    expect(player.page.get_by_role("button", name="Start game")).to_be_in_viewport(ratio=1)
    player.check_page()
    player.start(mode="friend", fen=TWO_ROUTES).check_page()
    friend.page.goto(player.page.get_by_label("Invitation link", exact=True).input_value())
    friend.check_page()
    friend.press("Join game")
    player.move("2x9")
    expect(player.page.locator(".board")).to_be_in_viewport(ratio=1)
    player.check_page()
    player.choose(18)
    friend.move("32-28")
    player.press("Resign")
    player.check_page()
    player.press("Yes, resign")
    expect(player.status).to_contain_text("wins")
    player.check_page()
