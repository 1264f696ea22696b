import pytest
from playwright.sync_api import expect


def test_from_guest_to_the_leaderboard(visitor):
    player = visitor(phone=True).start()
    player.move("11-15")
    player.resign()
    player.follow("Sign up free")
    player.check_page()
    player.sign_up("climber")
    expect(player.page.locator(".player.bottom")).to_contain_text("climber")
    player.page.locator(".player.bottom a").click()
    expect(player.page.get_by_role("link", name="Loss as Red against SartabaAI")).to_contain_text("Unrated")

    player.page.goto("/")
    expect(player.page.get_by_label("Rated")).to_be_checked()
    player.press("Start game")
    player.move("11-15")
    expect(player.page.get_by_role("button", name="Undo")).to_be_hidden()
    player.resign()
    expect(player.page.locator(".footnote")).to_contain_text("Your rating: ")
    player.page.goto("/leaderboard/")
    expect(player.page.locator("tr.own")).to_contain_text("0–0–1")
    player.check_page()
    player.follow("climber")
    expect(player.page.locator(".chart")).to_be_visible()
    player.check_page()


def test_both_are_told_when_a_guest_makes_a_game_casual(visitor):
    host, guest = visitor(), visitor()
    host.page.goto("/accounts/signup/")
    host.sign_up("host_a")
    host.invite(guest)
    for player in (host, guest):
        expect(player.page.locator(".footnote")).to_contain_text("casual, because a guest joined")


@pytest.mark.slow
def test_the_account_pages_pass_axe(visitor):
    player = visitor(color_scheme="dark")
    for path in ("password/reset/", "password/reset/key/1-x/", "confirm-email/x/", "login/", "signup/"):
        player.page.goto(f"/accounts/{path}")
        player.check_page()
    player.sign_up("axe_user")
    for path in ("", "email/", "password/change/", "delete/", "logout/", "reauthenticate/"):
        player.page.goto(f"/accounts/{path}")
        player.check_page()
