import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SMALL_PHONE = (360, 560)


def test_a_guest_reports_in_two_taps_and_staff_ban_from_a_phone(visitor, sql):
    guest, rival, staff = (visitor(phone=True, size=SMALL_PHONE) for _ in range(3))
    for player, name in ((rival, "staller"), (staff, "keeper")):
        player.page.goto("/accounts/signup/")
        player.sign_up(name)
    sql("UPDATE accounts_user SET is_staff = 1 WHERE username = 'keeper'")
    guest.invite(rival)
    guest.move("11-15")
    rival.move("23-19")

    guest.tap_at(guest.centre_of(guest.page.get_by_role("link", name="Report or block")))
    for name in ("Cheating", "Something else", "Block staller"):
        expect(guest.button(name)).to_be_in_viewport(ratio=1)
    guest.check_page()
    guest.double_tap("Stalling or harassing")
    expect(guest.page.get_by_role("dialog")).to_contain_text("Staff will look")
    expect(rival.page.locator(".player.top .presence")).to_have_text("Here")
    guest.press("Block staller")
    guest.press("Unblock staller")
    expect(guest.button("Block staller")).to_be_visible()
    expect(guest.button("Cheating")).to_be_hidden()
    guest.follow("Go back")
    guest.move("8-11")
    rival.expect_moves("11-15", "23-19", "8-11")

    staff.page.goto("/desk/")
    staff.page.get_by_role("link", name="staller").click()
    expect(staff.page.locator(".reports > li")).to_have_count(1)
    staff.page.get_by_text("Ban…").click()
    staff.press("Ban this account")
    expect(staff.page.get_by_text("1 game was ended.")).to_be_visible()
    guest.expect_status("Staff banned one of the players")
    rival.page.goto("/accounts/")
    expect(rival.page.get_by_role("heading", name="Sign in")).to_be_visible()

    for path in (staff.page.url, "/desk/", "/desk/log/", "/desk/site/", "/desk/words/"):
        staff.page.goto(path)
        staff.check_page()


def test_a_double_tap_that_closes_a_dialog_does_not_reach_the_page_behind(under_way):
    red, black = under_way(SMALL_PHONE)
    red.follow("Report or block")
    red.press("Block Guest")
    expect(red.button("Unblock Guest")).to_be_visible()
    back = red.page.get_by_role("link", name="Go back")
    expect(back).to_be_in_viewport(ratio=1)
    place = red.centre_of(back)
    red.page.evaluate("() => { window.clicks = 0; addEventListener('click', () => (clicks += 1)); }")
    red.page.mouse.dblclick(**place)
    expect(back).to_be_hidden()
    red.move("8-11", drag=True)
    black.expect_moves("11-15", "23-19", "8-11")
    assert red.page.evaluate("() => clicks") == 1
