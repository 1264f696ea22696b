"""What a player on a small phone is told at the limit of open rated games."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


def test_each_refusal_shows_the_way_out(visitor):
    ada, bob = (visitor(phone=True, size=(360, 640)) for _ in range(2))
    for player, name in ((ada, "ada"), (bob, "bob")):
        player.page.goto("/accounts/signup/")
        player.sign_up(name)
    ada.invite(bob, color="red", rated="on")
    ada.move("11-15")
    bob.expect_moves("11-15")
    bob.move("23-19")
    bob.expect_moves("11-15", "23-19")
    bob.resign()
    expect(ada.page.locator(".end-card")).to_contain_text("No rating change")
    ended = ada.page.url
    ada.start(rated="on")
    ada.page.goto("/?mode=friend")
    ada.press("Create game")
    ada.expect_status("Waiting for your friend")

    ada.page.goto(ended)
    ada.press("Rematch")
    ada.expect_status("Cancel your invitation, or play a casual game.")
    expect(ada.status).to_have_attribute("data-tone", "bad")

    bob.start(mode="friend", rated="on")
    ada.page.goto(bob.page.get_by_label("Invitation link", exact=True).input_value())
    ada.press("Join game")
    ada.forgive("429")
    ada.follow("Your unfinished games")
    expect(ada.page.get_by_role("link", name="Your invitation")).to_contain_text("Rated")

    ada.page.goto("/find/?ruleset=american&rated=on")
    expect(ada.page.get_by_role("status")).to_contain_text("2 rated games open")
    expect(ada.page.locator(".find .button:visible")).to_have_text(
        ["Your unfinished games", "Solve a puzzle"]
    )
