import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.test_controls import check_actions_fit
from tests.support.browser.slow_line import slow_line
from tests.support.clients import Visitor

pytestmark = pytest.mark.slow

SMALL_PHONE = (375, 553)
A_GAME = re.compile(r"/games/\w+/$")


def organise(organiser, username, rounds="", taps=1, **picks):
    organiser.page.goto("/tournaments/")
    organiser.follow("Create a tournament")
    organiser.follow("Sign up free")
    organiser.sign_up(username)
    organiser.page.get_by_label("Name", exact=True).fill("Club night")
    organiser.page.get_by_label("Rounds", exact=True).fill(rounds)
    organiser.page.get_by_text("More options").click()
    for group, option in picks.items():
        organiser.pick(group.replace("_", " "), option)
    organiser.check_page()
    organiser.tap_at(organiser.centre_of(organiser.button("Create tournament")), times=taps)
    expect(organiser.page.locator(".tournament")).to_be_visible()
    return re.search(r"/tournaments/\w+/", organiser.page.url)[0]


def join(guest, nickname):
    guest.page.get_by_label("Your nickname").fill(nickname)
    guest.double_tap("Join")
    expect(own(guest)).to_contain_text(f"You are in, as {nickname}.")


def own(player):
    return player.page.get_by_role("region", name="Your place")


def at_their_boards(players):
    """Each game's Red and Black."""
    for player in players:
        expect(player.page).to_have_url(A_GAME)
        expect(player.page.locator(".match[data-status=playing]")).to_be_visible()
    by_game = sorted(players, key=lambda one: (one.page.url, not one.marked("movable")))
    return list(zip(by_game[::2], by_game[1::2], strict=True))


def test_an_organiser_three_guests_on_phones_and_the_projector(visitor, sql):
    organiser, projector = visitor(), visitor()
    guests = [visitor(phone=True, size=size) for size in (SMALL_PHONE, (320, 568), None)]
    path = organise(organiser, "club_host", rounds="2", taps=2)
    hosted = "tournaments_tournament JOIN accounts_user AS host ON host.id = organiser_id"
    assert sql(f"SELECT count(*) FROM {hosted} WHERE username = 'club_host'") == [(1,)]

    sockets = []
    projector.page.on("websocket", lambda socket: sockets.append(socket.url))
    projector.page.goto(f"{path}projector/")
    projector.page.wait_for_load_state("networkidle")
    fetched = []
    projector.page.on("request", lambda request: "/static/" in request.url or fetched.append(request.url))
    code = projector.page.locator(".projected-code .invite-code").inner_text()
    for guest, nickname in zip(guests, ("Zoë", "Bartholomew Featherstonehaugh", "<i>Chidi"), strict=True):
        guest.page.goto("/?mode=friend")
        guest.page.get_by_label("Have a code from a friend?").fill(code)
        guest.press("Join game")
        join(guest, nickname)
        expect(projector.page.locator(".entrants")).to_contain_text(nickname)
    organiser.press("Play too, as club_host")
    expect(organiser.page.get_by_role("region", name="Organiser")).to_contain_text("4 players so far.")
    for player in (organiser, projector, guests[1]):
        player.check_page()

    players = [organiser, *guests]
    for number in (1, 2):
        organiser.press(f"Start round {number}")
        (red, black), (other_red, other_black) = at_their_boards(players)
        red.expect_status("or you forfeit")
        check_actions_fit(guests[0], "Offer draw", "Resign")
        for name in ("Abort", "Take back", "Hint"):
            expect(red.button(name)).to_be_hidden()
        began = time.monotonic()
        for first, second in ((red, black), (other_red, other_black)):
            first.move("11-15", drag=True)
            second.move("22-18")
            first.move("15x22", drag=True)
        expect(projector.page.locator(".small-board .disc[data-colour=black]")).to_have_count(22)
        clocks = projector.page.locator("[data-to-move] .time")
        expect(clocks).to_have_text([re.compile(r"^4:\d\d$")] * 2)
        used = [60 - int(shown[-2:]) for shown in clocks.all_inner_texts()]
        assert max(used) <= time.monotonic() - began + 1
        projector.check_page()

        black.resign()
        red.expect_status("You win")
        red.press("Stay")
        # The other goes back by itself, and from there can watch the game that is left.
        expect(own(black)).to_contain_text("you lost to")
        expect(red.page).to_have_url(A_GAME)
        red.follow("Standings")
        black.check_page()
        black.page.locator(f'.live-boards a[href$="{other_red.page.url[-13:]}"]').click()
        black.expect_status("Watching")
        other_red.resign()
        for player in players:
            expect(player.page.locator("table.standings [data-own]")).to_be_visible()

    expect(projector.page.get_by_role("list", name="Podium")).to_contain_text("1st 2 points")
    assert sum("You won the tournament!" in own(player).inner_text() for player in players) == 1
    assert (len(sockets), fetched) == (1, [])
    long_name = projector.page.locator("table.standings bdi", has_text="Bartholomew")
    assert long_name.evaluate("name => new Set([...name.getClientRects()].map(line => line.top)).size") == 2
    assert projector.page.evaluate("() => document.documentElement.scrollHeight") == 720
    guests[1].follow("Crosstable")
    expect(guests[1].page.locator("a.cell")).to_have_count(8)
    for player in (projector, guests[1]):
        player.check_page()
    with organiser.page.expect_download() as download:
        organiser.follow("Results as CSV")
    assert "Zoë" in download.value.path().read_text("utf-8-sig")


def test_on_a_slow_line_a_second_game_a_lost_phone_and_a_stuck_game(visitor, server):
    organiser = visitor(phone=True, size=SMALL_PHONE)
    path = organise(organiser, "slow_host", rounds="2", Each_pairing_plays="Two games")
    with slow_line(server.port, 0.4) as url:
        ann, bob = visitor(phone=True, size=SMALL_PHONE, url=url), visitor(phone=True)
        for guest, nickname in ((ann, "Ann"), (bob, "Bob")):
            guest.page.goto(path)
            join(guest, nickname)
        # One is offline when the round starts, and the other is reading the rules.
        bob.page.goto("/rules/")
        bob.page.wait_for_load_state("networkidle")
        ann.go_offline()
        expect(ann.page.locator(".connection")).to_have_text("Offline. Reconnecting…")
        organiser.press("Start round 1")
        expect(bob.page).to_have_url(A_GAME)
        ann.go_offline(False)
        expect(ann.page).to_have_url(first_game := re.compile(bob.page.url[-13:]))
        expect(ann.page.locator(".match[data-status=playing]")).to_be_visible()

        # A look at the standings in mid-game does not bounce back.
        bob.follow("Club night")
        expect(own(bob)).to_contain_text("game 1: you play Ann")
        bob.follow("Go to your board")
        bob.resign()
        ann.press("Stay")
        for guest in (ann, bob):
            expect(guest.page).not_to_have_url(first_game)
            expect(guest.page.get_by_text("game 2 of 2")).to_be_visible()
        ann.page.goto("about:blank")

    organiser.follow("Manage")
    organiser.check_page()
    organiser.follow("Ann guest")
    organiser.press("Make a link back")
    new_phone = visitor(phone=True)
    new_phone.page.goto(organiser.page.get_by_label("Link back", exact=True).input_value())
    organiser.check_page()
    new_phone.double_tap("Continue as Ann")
    [(red, _)] = at_their_boards([new_phone, bob])
    red.move("11-15", drag=True)

    organiser.follow("‹ Players and results")
    organiser.page.get_by_role("link", name="Playing").click()
    organiser.pick("Result", "Draw")
    organiser.check_page()
    game = bob.page.url
    organiser.press("End the game")
    bob.expect_status("The organiser ended the game.")
    expect(bob.page.locator(".live-boards")).to_contain_text("set by hand")

    bob.page.goto(game)
    organiser.page.get_by_role("link", name="½–½").click()
    organiser.pick("Result", "Ann wins")
    organiser.press("Correct the result")
    bob.expect_status("Ann wins")
    bob.expect_status("The organiser changed the result.")


def test_a_player_who_is_busy_elsewhere_gets_a_banner_that_stays_in_view(visitor, server):
    organiser, guest = visitor(), visitor(phone=True, size=(320, 568))
    path = organise(organiser, "busy_host")
    Visitor(server.url).post(f"{path}join/", nickname="Taken")
    guest.page.goto(path)
    guest.forgive("400")
    guest.page.get_by_label("Your nickname").fill("taken")
    guest.press("Join")
    expect(guest.page.get_by_role("alert")).to_contain_text("ask the organiser for a link back")
    join(guest, "Hannah")
    guest.page.go_back()
    expect(own(guest)).to_contain_text("You are in")

    guest.start()
    practice = guest.page.url
    organiser.double_tap("Start round 1")
    banner = guest.page.get_by_role("link", name="Go to your board")
    guest.page.evaluate("() => scrollTo(0, 500)")
    expect(banner).to_be_in_viewport()
    guest.check_page()
    assert guest.page.url == practice
    banner.tap()
    guest.expect_status("forfeit")
    expect(banner).to_be_hidden()
    expect(organiser.page.locator(".late")).to_contain_text("Waiting for")


def test_an_update_keeps_what_is_being_typed_and_moves_no_button(visitor, server):
    organiser, guest = visitor(phone=True, size=SMALL_PHONE), visitor(phone=True)
    # The next page's other scripts are late, and its double-tap guard must not wait for them.
    organiser.page.route(
        "**/packs/front*.js", lambda route: (organiser.page.wait_for_timeout(250), route.continue_())
    )
    path = organise(organiser, "still_host")
    organiser.page.unroute_all(behavior="ignoreErrors")
    guest.page.goto(path)
    guest.page.get_by_label("Your nickname").fill("Half a na")
    start, close = organiser.button("Start round 1"), organiser.button("Close entries")
    close.focus()
    place = start.bounding_box()
    for number in range(12):
        Visitor(server.url).post(f"{path}join/", nickname=f"Pupil {number}")
    for player in (organiser, guest):
        expect(player.page.locator(".entrants li")).to_have_count(12)
    expect(guest.page.get_by_label("Your nickname")).to_have_value("Half a na")
    expect(close).to_be_focused()
    assert start.bounding_box() == place
    organiser.double_tap("Close entries")
    expect(own(guest)).to_contain_text("The organiser has closed entries.")
    expect(guest.page.get_by_label("Your nickname")).to_be_hidden()
    expect(organiser.button("Reopen entries")).to_be_visible()
