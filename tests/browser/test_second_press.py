"""On a slow line, where the second press cancels the first request."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.slow_line import slow_line

pytestmark = pytest.mark.slow
PRESS_TWICE = "button => { button.click(); setTimeout(() => button.click(), 150); }"


@pytest.fixture
def player(visitor, server):
    with slow_line(server.port, delay=0.3) as url:
        player = visitor(phone=True, url=url)
        yield player
        player.page.close()


@pytest.fixture
def count(sql):
    return lambda table: sql(f"SELECT count(*) FROM {table}")[0][0]


def press_twice(player, name):
    sent = []
    player.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    with player.page.expect_event("load"):
        player.button(name).evaluate(PRESS_TWICE)
    assert len(sent) == 2


def test_join_game(player, visitor):
    host = visitor().start(mode="friend", color="black")
    player.page.goto(f"/join/{host.page.locator('.invite').get_attribute('data-code')}/")
    press_twice(player, "Join game")
    player.move("11-15", drag=True)
    host.expect_moves("11-15")


def test_start_game_and_sign_up(player, count):
    games = count("games_match")
    player.page.goto("/")
    player.button("Start game").evaluate(PRESS_TWICE)
    expect(player.status).to_contain_text("Your move")
    assert count("games_match") == games + 1
    player.page.goto(f"/accounts/signup/?next={player.page.evaluate('() => location.pathname')}")
    player.page.get_by_label("Username").fill("twice")
    for field in player.page.locator("[type=password]").all():
        field.fill("two-for-one-shot")
    press_twice(player, "Sign up")
    expect(player.page.locator(".player.bottom")).to_contain_text("twice")
    expect(player.status).to_contain_text("Your move")


def test_a_contact_message(player, count):
    messages = count("pages_message")
    player.page.goto("/contact/")
    for label, text in [("Name", "Player A"), ("Email", "a@example.org"), ("Message", "Is this legal?")]:
        player.page.get_by_label(label).fill(text)
    press_twice(player, "Send message")
    expect(player.page.get_by_role("status")).to_contain_text("has arrived")
    assert count("pages_message") == messages + 1


def test_a_page_that_the_browser_kept_can_start_another_game(visitor):
    player = visitor()
    player.page.goto("/")
    form_id = player.page.locator(".setup [name=form_id]")
    before = form_id.input_value()
    player.page.evaluate("() => dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(form_id).not_to_have_value(before)
