"""The site after one visit: on a line that fails, across a release, and at the end of a session."""

import re
import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.support.browser.player import Player
from tests.support.servers import NewServer

pytestmark = pytest.mark.slow

STORED = "() => JSON.stringify([localStorage, sessionStorage])"
# The puzzles come when they will, and their solutions have the same moves as a visitor's work.
HAS_WORK = (
    "() => JSON.stringify([{ ...localStorage, 'puzzle-pack': null }, sessionStorage]).includes('11-15')"
)
CACHED = """async () => {
    const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const responses = await Promise.all(all.map((cache) => cache.matchAll()));
    return (await Promise.all(responses.flat().map((response) => response.text()))).join();
}"""


def heading(player):
    return player.page.get_by_role("heading", level=1)


def sign_up(player, name):
    player.page.goto("/accounts/signup/")
    player.sign_up(name)


def sign_in(player, name):
    player.page.locator("[name=login]").fill(name)
    player.page.locator("[name=password]").fill("two-for-one-shot")
    player.press("Sign in")
    expect(player.page.locator(".account-link").first).to_have_text(name)


def analyse(player):
    """Leaves work on the device that the server does not have."""
    player.page.goto("/analysis/")
    player.move("11-15")
    player.page.wait_for_function(HAS_WORK)


def wait_until(player, condition):
    """Playwright's own wait takes a promise for true."""
    for _ in range(300):
        if player.page.evaluate(f"async () => Boolean({condition})"):
            return
        player.page.wait_for_timeout(100)
    pytest.fail(f"Never true: {condition}")


def test_after_one_visit_to_any_page_the_site_opens_in_aeroplane_mode(phone):
    phone.install("/privacy/")
    # The app opens from the cache even on a good line, and a reload does not.
    assert " data-cached>" in phone.page.goto("/").text()
    assert " data-cached>" not in phone.page.reload().text()
    phone.go_offline()
    phone.reopen("/")
    page = phone.page
    expect(page.locator(".square.movable")).to_have_count(4)
    expect(page.get_by_role("link", name="Offline")).to_be_visible()
    phone.pick("Game mode", "Vs. Friend")
    expect(page.locator(".toast")).to_contain_text("Playing online needs a connection")
    page.get_by_role("button", name="Create game").dispatch_event("click")
    expect(page.locator(".toast")).to_contain_text("That needs a connection")
    page.goto("/?ruleset=international-10")
    expect(page.locator(".square .piece")).to_have_count(40)
    page.goto("/faq/")
    expect(heading(phone)).not_to_have_text("You are offline")
    page.goto("/leaderboard/")
    expect(page.get_by_role("link", name="Offline")).to_be_visible()
    expect(heading(phone)).to_have_text("You are offline")
    phone.check_page()
    phone.go_online()
    expect(heading(phone)).to_contain_text("Leaderboard")


def test_a_line_that_hangs_and_a_bad_gateway_count_as_offline_and_forms_work_afterwards(phone):
    phone.install("/privacy/")
    # Fetching the puzzles set the CSRF cookie. Without one, the cached page has to get its own.
    phone.page.context.clear_cookies()
    for fail in (phone.line.hang, phone.line.bad_gateway):
        fail()
        phone.page.goto("/rules/american/")
        expect(phone.page.locator("body")).to_have_attribute("data-cached", "")
    expect(phone.page.get_by_role("link", name="Offline")).to_be_visible()
    assert phone.page.context.cookies() == []
    phone.line.restore()
    with phone.page.expect_response("**/games/new/") as sent:
        phone.move("11-15")
    assert sent.value.status == 302
    expect(phone.page.locator(".match[data-ply]")).to_be_visible()


def test_the_app_opens_from_the_cache_as_the_players_own_and_nothing_moves_as_it_catches_up(phone):
    phone.install()
    sign_up(phone, "commuter_7")
    phone.start(ruleset="international-10", black="human", remember="ruleset")
    game = phone.page.url
    phone.page.reload()
    phone.page.locator(".brand").click()
    expect(phone.page.locator(".square .piece")).to_have_count(40)
    phone.go_offline()
    phone.reopen("/")
    page = phone.page
    expect(page.locator(".account-link").first).to_have_text("commuter_7")
    expect(page.locator(".square .piece")).to_have_count(40)
    controls = [page.locator(".board"), page.locator(".for-rated"), phone.button("Start game")]
    places = [control.bounding_box() for control in controls]
    phone.go_online()
    expect(page.locator("body")).not_to_have_attribute("data-cached", "")
    expect(page.locator(f"main [href='{game.removeprefix(phone.line.url)}']").first).to_be_attached()
    assert [control.bounding_box() for control in controls] == places
    assert "commuter_7" not in page.evaluate(CACHED)


def test_the_cache_follows_the_choice_of_colours(phone):
    phone.install("/colours/")
    token = phone.page.locator("main [name=csrfmiddlewaretoken]").first.input_value()
    phone.page.request.post("/colours/", form={"csrfmiddlewaretoken": token, "colours": "white"})
    phone.page.goto("/privacy/")
    wait_until(phone, "await (await caches.match('/offline/edition')).text() === 'en white'")
    phone.go_offline()
    phone.page.goto("/")
    expect(phone.page.locator(".square .piece[data-colour=white]")).to_have_count(12)


@pytest.fixture
def upgrade(server, sql, tmp_path):
    """Starts another release on a copy of the site's data, with none of this one's scripts."""
    folder = tmp_path / "next"
    (folder / "scripts").mkdir(parents=True)
    (folder / "scripts" / "new.js").write_text("export {};\n")
    shutil.copy(server.data_dir / "secret-key", folder)
    with ExitStack() as running:

        def start():
            sql("VACUUM INTO ?", str(folder / "crownhead.sqlite3"))
            return running.enter_context(
                NewServer(folder, DJANGO_SETTINGS_MODULE="tests.support.next_release")
            )

        yield start


def test_a_new_release_comes_whole_and_waits_for_a_game(phone, upgrade):
    registration = "(await navigator.serviceWorker.getRegistration())"
    phone.install().start(black="human").move("11-15")
    phone.expect_moves("11-15")
    phone.line.port, phone.line.most_bytes = upgrade().port, 100_000
    phone.line.restore()

    # A download that breaks off leaves the old release as it was.
    phone.page.evaluate(f"async () => {{ await {registration}.update() }}")
    wait_until(phone, f"!{registration}.installing")
    assert phone.page.evaluate(f"async () => [{registration}.waiting, (await caches.keys()).length]") == [
        None,
        1,
    ]

    phone.line.most_bytes = None
    tab = Player(phone.page.context.new_page(), touch=True)
    tab.page.goto("/privacy/")
    tab.page.evaluate(f"async () => {{ await {registration}.update() }}")
    wait_until(tab, f"{registration}.waiting")
    # The game's tab can still import a file of its own release, which the server no longer has.
    phone.page.bring_to_front()
    phone.page.locator("[data-open-settings]").first.click()
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    phone.page.keyboard.press("Escape")
    phone.go_offline()
    phone.move("23-19")
    phone.expect_moves("11-15", "23-19")
    tab.page.goto("/rules/")
    expect(tab.page.locator(".brand")).to_have_text("Crownhead")

    game = phone.page.url
    phone.page.close()
    phone.line.restore()
    tab.page.context.set_offline(False)
    tab.page.goto("/privacy/")
    wait_until(tab, f"!{registration}.waiting && (await caches.keys()).length === 1")
    phone.line.cut()
    tab.page.goto("/")
    expect(tab.page.locator(".brand")).to_have_text("Nexthead")
    tab.page.goto(game)
    tab.expect_moves("11-15", "23-19")


def test_signing_out_asks_about_unsent_work_and_leaves_nothing(phone):
    phone.install("/privacy/")
    sign_up(phone, "leaver")
    analyse(phone)
    phone.page.goto("/accounts/")
    phone.press("Sign out")
    phone.check_page()
    phone.press("Stay signed in")
    assert phone.page.evaluate(HAS_WORK)
    phone.press("Sign out")
    phone.press("Sign out anyway")
    expect(phone.page.locator(".account-link").first).to_have_text("Sign in")
    expect(phone.page.locator(".square.movable")).to_have_count(4)
    assert not phone.page.evaluate(HAS_WORK)
    assert "leaver" not in phone.page.evaluate(STORED)
    assert phone.page.evaluate("() => localStorage.coach") == "false"
    assert phone.page.evaluate("() => indexedDB.databases()") == []


def test_unsent_work_outlasts_a_session_but_not_a_deleted_account(visitor):
    player = visitor(phone=True)
    sign_up(player, "sleeper")
    analyse(player)
    player.page.context.clear_cookies()
    player.page.goto("/library/")
    expect(player.page.locator(".toast")).to_contain_text("Sign in as sleeper to keep it")
    expect(player.page.locator(".drafts li")).to_have_count(0)
    player.page.locator(".toast").get_by_role("link", name="Sign in").click()
    sign_in(player, "sleeper")
    expect(player.page.locator(".drafts li")).to_contain_text("11-15")
    player.page.goto("/accounts/delete/")
    player.page.locator("[name=password]").fill("two-for-one-shot")
    player.press("Delete my account")
    expect(player.page.locator(".square.movable")).to_have_count(4)
    assert not re.search("sleeper|11-15", player.page.evaluate(STORED))


def test_another_account_is_asked_before_unsent_work_is_removed(visitor):
    player = visitor(phone=True)
    sign_up(player, "elder")
    analyse(player)
    player.page.context.clear_cookies()
    sign_up(player, "younger")
    expect(player.page.get_by_role("dialog")).to_contain_text("let elder sign in")
    player.press("Remove them")
    wait_until(player, "!/elder|11-15/.test(JSON.stringify([localStorage, sessionStorage]))")


def test_install_is_offered_once_the_browser_allows_it(visitor):
    player = visitor()
    player.page.goto("/privacy/")
    expect(player.button("Install the app")).to_have_count(0)
    # A headless browser makes no offer of its own.
    offer = "Object.assign(new Event('beforeinstallprompt'), { prompt() { window.wasAsked = true } })"
    player.page.evaluate(f"() => dispatchEvent({offer})")
    player.press("Install the app")
    assert player.page.evaluate("() => window.wasAsked")


def test_on_plain_http_the_site_works_without_a_service_worker(chromium, server):
    launcher, path = chromium
    # Unlike 127.0.0.1, this name is no secure context.
    arguments = ["--host-resolver-rules=MAP checkers.test 127.0.0.1", "--no-proxy-server"]
    with closing(launcher.launch(executable_path=path, args=arguments)) as browser:
        player = Player(browser.new_page(), touch=False)
        player.forgive("Cross-Origin-Opener-Policy")
        player.page.goto(f"http://checkers.test:{server.port}/?black=human")
        assert not player.page.evaluate("() => 'serviceWorker' in navigator")
        player.move("11-15")
        player.expect_moves("11-15")
    assert player.faults == []
