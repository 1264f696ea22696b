"""A search behind other pages, followed players, and push."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.push import PushService
from tests.support.servers import QUICK_PASSWORDS, Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    """One that may send to the mock."""
    settings = {"CROWNHEAD_RATE_LIMITS": "off", "CROWNHEAD_PUSH_SERVICES": service.origin, **QUICK_PASSWORDS}
    with Server(tmp_path_factory.mktemp("site"), no_proxy="127.0.0.1", **settings) as running:
        yield running
        assert "Traceback" not in running.log, running.log


def signed_up(player, name):
    player.page.goto("/accounts/signup/")
    player.sign_up(name)
    return player


def test_a_search_goes_on_behind_a_game_and_one_tap_elsewhere_takes_it(visitor, sql):
    seeker, front, reader = visitor(phone=True, size=(320, 568)), visitor(), visitor(phone=True)
    for player, path in ((seeker, "/"), (front, "/"), (reader, "/privacy/")):
        player.page.goto(path)
    expect(front.page.get_by_text("Waiting for a game")).to_be_hidden()
    expect(seeker.button("Play online with a person")).to_be_in_viewport(ratio=1)
    seeker.press("Play online with a person")
    expect(front.page.locator("[data-seek]")).to_contain_text(["5+3 · Casual · American"])
    front.check_page()
    seeker.press("Play SartabaAI meanwhile")
    expect(seeker.page.get_by_role("link", name="Still looking")).to_be_visible()
    seeker.move("11-15", drag=True)
    expect(seeker.page.locator(".match")).to_have_attribute("data-ply", "2")
    casual = seeker.page.url

    reader.page.get_by_role("button", name="Guest is waiting 5+3").click()
    expect(seeker.page.get_by_role("alertdialog")).to_contain_text("Opponent found: Guest")
    sql("UPDATE games_seek SET answer_by = datetime('now', '+10 minutes')")
    expect(reader.page.get_by_role("status")).to_contain_text("to answer")
    expect(front.page.locator("[data-seek]")).to_have_count(0)
    seeker.check_page()
    seeker.double_tap("Play")
    for player in (seeker, reader):
        expect(player.page.locator(".player.top .presence")).to_have_text("Here")
    assert seeker.page.url == reader.page.url != casual
    seeker.page.goto(casual)
    seeker.expect_status("Your move")


def test_an_unanswered_question_ends_the_search_and_says_so(visitor, sql):
    away, other = visitor(), visitor()
    away.page.goto("/find/")
    expect(away.page.get_by_role("status")).to_contain_text("The search goes on")
    away.follow("Solve a puzzle")
    expect(away.page.get_by_role("link", name="Still looking")).to_be_visible()
    other.page.goto("/find/")
    expect(away.page.get_by_role("alertdialog")).to_be_visible()
    sql("UPDATE games_seek SET answer_by = datetime('now', '-1 second')")
    expect(away.page.locator(".toast")).to_contain_text("Your search has stopped")
    expect(away.page.get_by_role("alertdialog")).to_be_hidden()
    expect(other.page.get_by_role("status")).to_contain_text("The search goes on")


def test_a_followed_player_comes_online_is_challenged_in_one_tap_and_accepts(visitor):
    ada, bob = signed_up(visitor(phone=True), "ada"), signed_up(visitor(), "bob")
    bob.page.goto("about:blank")
    ada.page.goto("/players/")
    ada.page.get_by_label("Find a player by name").fill("BO")
    ada.press("Find")
    ada.press("Follow")
    expect(ada.page.locator(".people")).to_contain_text("Away")
    bob.page.goto("/rules/")
    expect(ada.page.locator(".people")).to_contain_text("Online")
    ada.check_page()
    ada.press("Challenge · 5+3")
    expect(ada.status).to_contain_text("Waiting for an answer")
    ada.page.goto("/faq/")
    ada.page.get_by_role("link", name="Privacy", exact=True).last.scroll_into_view_if_needed()
    bob.follow("New challenge from ada")
    bob.press("Accept")
    expect(ada.page.locator(".header-notice")).to_be_in_viewport()
    ada.page.locator(".header-notice").click()
    expect(ada.page.locator(".player.top .presence")).to_have_text("Here")


def test_a_guest_asks_for_pushes_and_is_shown_their_move(visitor, service):
    host, guest = visitor(), visitor(phone=True, service_workers="allow", permissions=["notifications"])
    # A test's browser has no push service, so the mock's subscription stands in for its own.
    given = service.subscription()
    subscription = {"endpoint": given.pop("endpoint"), "keys": given}
    guest.page.add_init_script(
        f"""PushManager.prototype.getSubscription = async () => null;
        PushManager.prototype.subscribe = async () => ({{ toJSON: () => ({json.dumps(subscription)}) }});
        Object.defineProperty(Notification, "permission", {{ value: "default" }});
        Notification.requestPermission = async () => "granted";"""
    )
    host.invite(guest, clock="3d")
    guest.button("Notify me").click(timeout=120_000)
    expect(guest.page.locator(".push-offer")).to_contain_text("Notifications are on")
    game = guest.page.url
    guest.page.goto("/rules/")
    host.move("11-15")
    host.press("Confirm move")
    for _ in range(300):
        if not service.messages:
            host.page.wait_for_timeout(100)
    [message] = service.messages
    assert (message["title"], game.endswith(message["url"])) == ("Your move against a guest", True)

    shown = guest.page.context.service_workers[0].evaluate(
        """(data) => new Promise((done) => {
            registration.showNotification = async (title, { data: url }) => done([title, url]);
            dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} }));
        })""",
        json.dumps(message),
    )
    assert shown == [message["title"], message["url"]]


SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_tab_out_of_sight_keeps_the_socket_only_for_a_search_that_no_other_tab_holds(visitor):
    first = visitor().page
    with first.expect_websocket() as opened:
        first.goto("/privacy/")
    with opened.value.expect_event("close"):
        first.evaluate(SET_HIDDEN, True)

    first.goto("/find/")
    expect(first.get_by_role("status")).to_contain_text("The search goes on")
    first.goto("/privacy/")
    hint = first.get_by_role("link", name="Still looking")
    expect(hint).to_be_visible()
    first.evaluate(SET_HIDDEN, True)
    assert hint.is_visible()
    first.context.new_page().goto("/terms/")
    expect(hint).to_be_hidden()
