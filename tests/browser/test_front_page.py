import pytest
from playwright.sync_api import expect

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


def test_a_win_that_only_the_device_knows_shows_and_the_player_can_still_choose(visitor):
    player = visitor(phone=True)
    player.page.goto("/")
    player.page.evaluate("""() => {
        localStorage["ladder:stars"] = '{"1": ["win"]}';
        localStorage["ladder:next"] = "2";
    }""")
    player.page.reload()
    expect(level(player)).to_have_value("2")
    expect(player.page.locator(".ladder-shortcuts .earned")).to_have_count(1)
    player.pick("Black", "Human")
    player.press("Level 1, relaxed")
    expect(player.page.locator(".start")).to_contain_text("You play Red against", use_inner_text=True)
    expect(player.page.locator(".what-is-help:visible")).to_contain_text("the coach’s warning")
    player.check_page()
    player.press("Start game")
    expect(player.page.locator(".match[data-ply]")).to_be_visible()
    player.page.goto("/")
    expect(level(player)).to_have_value("1")
