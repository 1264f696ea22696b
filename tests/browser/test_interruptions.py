"""An open page stays true when the site is restored, the session ends, or the player leaves in mid-move."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournament import join, organise, own
from tests.support.browser.player import Player
from tests.support.cast import PASSWORD
from tests.support.servers import Server, manage

pytestmark = pytest.mark.slow

SMALL_PHONE = (375, 553)
# As in WebKit, neither is granted outside a gesture.
NEEDS_A_GESTURE = """
    window.granted = { locks: 0, sound: false };
    const inGesture = () => ["touchend", "click", "keydown"].includes(window.event?.type);
    const request = async () => {
        if (!inGesture()) throw new DOMException("", "NotAllowedError");
        granted.locks += 1;
        return { released: false, release() { granted.locks -= 1; this.released = true; } };
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
    window.AudioContext = class { state = "suspended"; resume() { granted.sound ||= inGesture(); } };
"""


def come_back(player):
    """To the tab, which then asks the server how things stand."""
    player.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")


def sign_in(player, username, password=PASSWORD):
    player.page.locator("[name=login]").fill(username)
    player.page.locator("[name=password]").fill(password)
    player.press("Sign in")


def signed_up(player, username):
    player.page.goto("/accounts/signup/")
    player.sign_up(username)
    return player


def test_open_pages_follow_a_restore_from_backup(visitor, tmp_path):
    with Server(tmp_path / "site") as server:
        players = red, black, host, late = [visitor(url=server.url, size=SMALL_PHONE) for _ in range(4)]
        red.invite(black, clock="10+5")
        red.move("11-15")
        black.move("23-19")
        red.expect_moves("11-15", "23-19")
        path = organise(host, "host")
        assert manage(server.data_dir, "backup", str(tmp_path / "backup")).returncode == 0
        red.move("8-11")
        red.expect_moves("11-15", "23-19", "8-11")
        late.page.goto(path)
        join(late, "Late")
        late.start(black="human")
        controls = host.page.get_by_role("region", name="Organiser")
        expect(controls).to_contain_text("1 player so far")

        for player in players:
            player.forgive("WebSocket connection", "ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "404")
        server.kill()
        for file in server.data_dir.glob("crownhead.sqlite3*"):
            file.unlink()
        shutil.copy(tmp_path / "backup" / "crownhead.sqlite3", server.data_dir)
        server.start()

        red.expect_status("Your move.The site was restored from a backup")
        expect(red.page.locator(".player.top .presence")).to_have_text("Here")
        red.move("9-13")
        black.expect_moves("11-15", "23-19", "9-13")
        expect(controls).to_contain_text("No players so far")
        expect(late.page.get_by_role("main")).to_contain_text("There is no such page or game")


def test_a_password_changed_elsewhere_is_explained_and_signing_in_leads_back(visitor):
    phone = signed_up(visitor(phone=True, size=SMALL_PHONE), "two_devices")
    rival, laptop = signed_up(visitor(), "their_rival"), visitor()
    phone.invite(rival, rated="on", clock="10+5")
    game = phone.page.url
    laptop.page.goto("/accounts/password/change/")
    sign_in(laptop, "two_devices")
    for name, value in {
        "oldpassword": PASSWORD,
        "password1": "new-corner-9",
        "password2": "new-corner-9",
    }.items():
        laptop.page.locator(f"[name={name}]").fill(value)
    with laptop.page.expect_navigation():
        laptop.page.keyboard.press("Enter")

    phone.move("11-15")
    for _ in ("at once", "after a reload"):
        phone.expect_status("You have been signed out.")
        phone.expect_moves()
        expect(phone.page.locator(".account-link").first).to_have_text("Sign in")
        phone.page.reload()
    phone.check_page()
    phone.status.get_by_role("link", name="Sign in").tap()
    sign_in(phone, "two_devices", "new-corner-9")
    expect(phone.page).to_have_url(game)
    phone.move("11-15")
    rival.expect_moves("11-15")


def test_signing_out_and_in_again_in_another_tab(visitor):
    player = signed_up(visitor(), "two_tabs").start(rated="on")
    other = Player(player.page.context.new_page(), touch=False)
    other.page.goto("/accounts/")
    other.press("Sign out")
    expect(other.page.locator(".account-link").first).to_have_text("Sign in")
    come_back(player)
    player.expect_status("You have been signed out.")
    other.page.goto(player.page.url)
    other.expect_status("Watching")
    other.page.goto("/accounts/login/")
    sign_in(other, "two_tabs")
    expect(other.page.locator(".account-link").first).to_have_text("two_tabs")
    come_back(player)
    player.move("11-15")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")


def test_a_tournaments_page_says_that_the_session_has_expired(visitor, sql):
    player = visitor(phone=True, size=SMALL_PHONE)
    organise(player, "lapsed_host")
    player.press("Play too, as lapsed_host")
    expect(own(player)).to_contain_text("You are in")
    [key] = {one["value"] for one in player.page.context.cookies() if one["name"].startswith("sessionid")}
    sql("UPDATE django_session SET expire_date = '2020-01-01' WHERE session_key = ?", key)
    come_back(player)
    banner = player.page.get_by_role("link", name="You have been signed out")
    expect(banner).to_be_in_viewport(ratio=1)
    player.check_page()
    banner.tap()
    sign_in(player, "lapsed_host")
    expect(own(player)).to_contain_text("You are in")


@pytest.fixture
def slow_game(visitor):
    red, black = (visitor(phone=True, size=SMALL_PHONE) for _ in range(2))
    red.invite(black, clock="3d", draws="tournament")
    return red, black


def test_an_unsent_move_outlasts_the_tab(slow_game):
    red, black = slow_game
    game, context = red.page.url, red.page.context

    def open_again(player):
        player.page.close()
        context.set_offline(False)
        again = Player(context.new_page(), touch=True)
        again.page.goto(game)
        return again

    red.move("9-13")
    red.press("Change move")
    red.page.reload()
    red.move("11-15")
    red.go_offline()
    red.expect_status("Your move is not sent.")
    red = open_again(red)
    red.expect_status("Play 11-15?")
    black.expect_moves()

    red.page.route_web_socket(re.compile("/ws/"), lambda socket: None)
    red.page.reload()
    red.press("Confirm move")
    red.expect_status("Your move may not have arrived.")
    red = open_again(red)
    black.expect_moves("11-15")

    red.open_more().press("Take back")
    black.press("Allow it")
    red.expect_moves()
    red.page.reload()
    red.expect_status("Your move.")


def test_my_games_marks_a_move_until_it_is_sent(slow_game):
    red, black = slow_game
    mark = red.page.get_by_text("Your move is not sent yet")
    red.move("11-15")
    red.expect_status("Play 11-15?")
    red.page.goto("/my-games/")
    mark.click()
    red.press("Confirm move")
    black.expect_moves("11-15")
    red.page.goto("/my-games/")
    expect(red.page.get_by_role("region", name="Their move")).to_be_visible()
    expect(mark).to_be_hidden()


def test_only_a_touch_tells_the_server_that_the_news_was_seen(slow_game, sql):
    red, black = slow_game
    sent = []
    black.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text)))
    )
    black.page.reload()
    red.press("Abort")
    black.expect_status("Game aborted")
    assert not any("seen" in message for message in sent)
    unseen = "SELECT side FROM games_seat WHERE result_unseen AND match_id = ?", red.page.url.split("/")[-2]
    assert sql(*unseen) == [("black",)]
    black.status.locator(".headline").tap()
    black.press("Rematch")
    red.expect_status("Black wants a rematch")
    assert sql(*unseen) == [("red",)]

    black.page.goto("/rules/")
    red.press("Decline")
    red.expect_status("declined")
    black.page.goto(red.page.url)
    black.expect_status("The rematch was declined.")


def test_a_player_who_is_led_to_a_board_gets_a_wake_lock_and_sound_at_the_first_tap(visitor):
    host, guest = visitor(), visitor(phone=True)
    guest.page.add_init_script(NEEDS_A_GESTURE)
    guest.page.goto(organise(host, "wakeful_host"))
    join(guest, "Sleepy")
    own(guest).locator(".headline").tap()
    guest.page.wait_for_function("() => granted.locks === 1")
    host.press("Play too, as wakeful_host")
    host.press("Start round 1")
    expect(guest.page.locator(".match[data-status=playing]")).to_be_visible()
    assert guest.page.evaluate("() => granted") == {"locks": 0, "sound": False}
    guest.choose(1)
    guest.page.wait_for_function("() => granted.locks === 1 && granted.sound")
    host.resign()
    guest.page.wait_for_function("() => granted.locks === 0")
