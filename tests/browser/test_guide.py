import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_stepping_through_a_diagram_and_playing_it(visitor):
    reader = visitor()
    reader.page.goto("/strategy/")
    figure = reader.page.locator("figure").first
    expect(figure.locator(".disc:visible")).to_have_count(8)
    for _ in range(3):
        figure.get_by_role("button", name="Next move").click()
    expect(figure).to_contain_text("3 of 3: Red 2x11x20")
    expect(figure.locator(".disc:visible")).to_have_count(5)
    reader.follow("Play this position")
    expect(reader.page.locator(".piece")).to_have_count(8)
    reader.press("Start game")
    reader.move("7-10")
    reader.expect_moves("7-10", "14x7")


@pytest.mark.slow
def test_a_move_on_a_rules_page_starts_that_game(visitor):
    reader = visitor(phone=True)
    reader.page.goto("/rules/russian/")
    reader.choose("a1")
    expect(reader.page.locator(".board-notice")).to_contain_text("That piece is blocked.")
    reader.page.evaluate("window.isSamePage = true")
    reader.move("c3-d4")
    reader.page.wait_for_url("**/games/*/")
    expect(reader.page.locator(".move-list button").first).to_have_text("c3-d4")
    assert reader.page.evaluate("window.isSamePage")
    reader.page.go_back()
    expect(reader.page.locator(".square.movable")).to_have_count(4)
    reader.press("Invite a friend")
    expect(reader.page.get_by_label("Invitation link", exact=True)).to_be_attached()


def test_without_javascript_a_diagram_is_still_a_picture(visitor):
    reader = visitor(java_script_enabled=False)
    reader.page.goto("/strategy/")
    figure = reader.page.locator("figure").first
    expect(figure.locator(".move:visible")).to_have_count(3)
    expect(figure.locator(".stepper")).to_be_hidden()


def test_each_how_to_shows_six_marks(visitor):
    reader = visitor(phone=True)
    reader.page.goto("/faq/")
    expect(reader.page.locator("figure .step-mark:visible")).to_have_text(list("123456") * 2)
