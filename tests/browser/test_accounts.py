from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.browser.player import Player
from tests.support.positions import RED_WINS_IN_ONE

pytestmark = pytest.mark.slow


def test_from_guest_to_the_leaderboard(visitor):
    player = visitor(phone=True, size=(360, 640)).start()
    player.move("11-15")
    player.resign()
    player.follow("Sign up free")
    player.check_page()
    player.sign_up("climber")
    expect(player.page.locator(".player.bottom")).to_contain_text("climber")
    player.page.goto(player.page.locator(".player.bottom a").get_attribute("href"))
    expect(player.page.get_by_role("link", name="Loss as Red against SartabaAI")).to_contain_text("Unrated")

    player.page.goto("/")
    expect(player.page.get_by_label("Rated")).not_to_be_checked()
    player.start(fen=RED_WINS_IN_ONE).move("15x22")
    player.expect_status("Ready to earn a rating?")
    player.check_page()
    player.follow("Play rated")
    expect(player.page.get_by_label("Rated")).to_be_checked()
    player.press("Start game")
    player.move("11-15")
    expect(player.page.get_by_role("button", name="Undo")).to_be_hidden()
    player.resign()
    expect(player.page.locator(".footnote")).to_contain_text("Your rating: ")
    player.page.goto("/leaderboard/")
    expect(player.page.locator(".player-rung.own")).to_contain_text("Won 0, drew 0, lost 1")
    player.check_page()
    player.page.set_viewport_size({"width": 320, "height": 568})
    player.check_page()
    player.follow("climber")
    expect(player.page.locator(".chart")).to_be_visible()
    player.check_page()


def test_both_are_told_when_a_guest_makes_a_game_casual(visitor):
    host, guest = visitor(), visitor()
    host.page.goto("/accounts/signup/")
    host.sign_up("host_a")
    host.invite(guest, rated="on")
    for player in (host, guest):
        expect(player.page.locator(".footnote")).to_contain_text("casual, because a guest joined")


def test_the_account_pages_pass_axe(visitor):
    player = visitor(color_scheme="dark")
    for path in ("password/reset/", "password/reset/key/1-x/", "confirm-email/x/", "login/", "signup/"):
        player.page.goto(f"/accounts/{path}")
        player.check_page()
    player.sign_up("axe_user")
    for path in ("", "email/", "password/change/", "delete/", "logout/", "reauthenticate/"):
        player.page.goto(f"/accounts/{path}")
        player.check_page()


def test_dates_are_in_the_readers_time_zone(visitor):
    player = visitor().start()
    player.move("9-13")
    player.resign()
    player.follow("Sign up free")
    player.sign_up("traveller")
    # These two are 25 hours apart, so they never share a date.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        reader = visitor(timezone_id=zone)
        reader.page.goto("/players/traveller/")
        shown = reader.page.locator(".rows time")
        local = datetime.fromisoformat(shown.get_attribute("datetime")).astimezone(ZoneInfo(zone))
        expect(shown).to_contain_text(f"{local.day} {local:%b}")


def test_signing_up_in_another_tab_leaves_this_ones_forms_and_drills_working(visitor):
    player = visitor()
    player.page.goto("/?black=human")
    solver, newcomer = (Player(player.page.context.new_page(), touch=False) for _ in range(2))
    solver.page.goto("/drills/race-to-the-crown/")
    newcomer.page.goto("/accounts/signup/")
    newcomer.sign_up("second_tab")
    player.move("11-15")
    player.expect_moves("11-15")
    solver.move("10-15")
    expect(solver.status).to_contain_text("Black answers 19x10")


def test_a_newcomer_keeps_the_coach_through_signing_up_and_a_rematch(visitor):
    player = visitor(coach=True)
    player.page.goto("/accounts/signup/")
    player.sign_up("coached")
    player.start().move("11-15")
    assert player.has_coach_on
    player.resign()
    player.press("Rematch")
    expect(player.page.locator(".player.bottom")).to_have_attribute("data-side", "black")
    assert player.has_coach_on
