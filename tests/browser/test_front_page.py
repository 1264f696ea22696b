import pytest
from playwright.sync_api import expect

from tests.browser.test_offline_games import SKIP_TO
from tests.support.positions import WIN

pytestmark = pytest.mark.slow


def level(player):
    return player.page.locator("[name=level]:checked")


def test_two_players_start_with_one_tap_and_the_opponent_is_still_there_next_time(visitor):
    player = visitor(phone=True, size=(360, 560))
    player.page.goto("/")
    button = player.page.get_by_role("button", name="Two players")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    expect(player.page.locator(".match[data-ply]")).to_be_visible()
    player.move("11-15")
    player.move("24-20")
    player.expect_moves("11-15", "24-20")
    player.page.goto("/")
    expect(player.page.locator("[name=black][value=ai]")).to_be_checked()
    expect(player.page.locator(".continue-card")).to_contain_text("Two players")


def test_offline_the_front_page_has_the_new_stars_the_puzzle_and_the_game_to_continue(phone):
    phone.install().start(level=1)
    phone.go_offline()
    *moves, last = WIN.split()
    phone.page.evaluate(SKIP_TO, moves)
    phone.page.reload()
    phone.move(last)
    expect(phone.page.locator(".end-card .star.new")).to_have_count(2)
    phone.page.goto("/")
    expect(level(phone)).to_have_value("2")
    expect(phone.page.locator(".ladder-shortcuts .earned")).to_have_count(2)
    expect(phone.page.locator(".puzzle-card .disc").first).to_be_attached()

    # A face brings the AI back, and the player's own choice of it stands.
    phone.pick("Black", "Human")
    phone.press("Level 1, relaxed")
    phone.check_page()
    phone.move("11-15")
    expect(phone.page.locator(".match")).to_have_attribute("data-ply", "2")
    game = phone.page.url
    phone.page.goto("/")
    expect(level(phone)).to_have_value("1")
    expect(phone.page.locator(".continue-card .disc")).to_have_count(24)
    phone.page.locator(".continue-card").click()
    expect(phone.page).to_have_url(game)
