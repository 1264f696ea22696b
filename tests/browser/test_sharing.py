"""What happens to a link that is shared."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_shared_game_can_be_replayed_by_a_stranger_who_then_plays(visitor):
    player = visitor().start(black="human", fen="B:W18:B14,1", move="14x23")
    stranger = visitor(phone=True)
    stranger.page.goto(player.page.url)
    expect(stranger.page.locator(".piece")).to_have_count(2)
    stranger.press("Previous move")
    expect(stranger.page.locator(".piece")).to_have_count(3)
    stranger.follow("Play it yourself")
    expect(stranger.page.locator(".square.movable")).to_have_count(4)


def test_the_share_sheet_gets_the_whole_link_and_closing_it_copies_nothing(visitor):
    player = visitor()
    player.page.add_init_script(
        """navigator.share = async (message) => {
          window.shared = message;
          throw new DOMException("Closed", "AbortError");
        };
        navigator.clipboard.writeText = async () => (window.hasCopied = true);"""
    )
    player.start(mode="friend")
    player.page.locator(".invite").get_by_role("button", name="Share").click()
    code = player.page.locator(".invite").get_attribute("data-code")
    shared, has_copied = player.page.evaluate("[window.shared, window.hasCopied]")
    assert shared["url"].startswith("http")
    assert shared["url"].endswith(f"/join/{code}/")
    assert not has_copied
