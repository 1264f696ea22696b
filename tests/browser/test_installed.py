"""The site after one visit, on a line that fails."""

from playwright.sync_api import expect


def test_after_one_visit_to_any_page_the_site_opens_in_aeroplane_mode(phone):
    phone.install("/privacy/")
    phone.go_offline()
    phone.reopen("/")
    expect(phone.page.locator(".square.movable")).to_have_count(4)
    phone.page.goto("/leaderboard/")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("This page needs a connection")
