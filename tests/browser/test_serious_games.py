"""Challenges, slow games, ballots and the books' colours, as a club player meets them."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import Ruleset
from tests.browser.test_controls import check_actions_fit
from tests.support.browser.slow_line import slow_line
from tests.support.servers import Server

pytestmark = pytest.mark.slow

SMALL_PHONE = (375, 553)
# The status names the ballot for only a few seconds, which a busy machine would miss.
WATCH_FOR_THE_BALLOT = """new MutationObserver(() => {
    const words = document.querySelector(".status .words");
    if (words?.textContent.includes("The ballot: ")) {
        window.ballotShown = words.scrollHeight > words.clientHeight + 2 ? "cut off" : "whole";
    }
}).observe(document, { childList: true, characterData: true, subtree: true })"""


@pytest.fixture
def member(visitor):
    def sign_up(name, **options):
        player = visitor(**options)
        player.page.goto("/accounts/signup/")
        player.sign_up(name)
        return player

    return sign_up


def confirm(player, move, **how):
    player.move(move, **how)
    player.expect_status(f"Play {move}?")
    player.press("Confirm move")


def play_a_move(mover, other, **how):
    """Once the ballot has been shown."""
    mover.page.locator(".square.movable").first.wait_for()
    game = mover.game()
    confirm(mover, game.play(game.legal_moves()[0]), **how)
    for player in (mover, other):
        player.expect_moves(*map(str, game.moves))


def expect_ballot_shown(player):
    assert player.page.wait_for_function("() => window.ballotShown").json_value() == "whole"


def moves_of(player):
    return tuple(player.moves())


def test_from_a_challenge_through_a_ballot_and_its_return_game_with_a_restart(member, tmp_path):
    with Server(tmp_path) as server:
        ada, bob = member("ada", url=server.url), member("bob", url=server.url, phone=True, size=SMALL_PHONE)
        for player in (ada, bob):
            player.page.add_init_script(WATCH_FOR_THE_BALLOT)
        bob.page.goto("/rules/")
        ada.page.goto("/players/bob/")
        ada.follow("Challenge")
        ada.pick("Clock", "3 days")
        ada.page.get_by_text("More options").click()
        ada.pick("Opening", "Three-move ballot")
        expect(ada.page.get_by_role("radio", name="Tournament")).to_be_checked()
        ada.check_page()
        ada.double_tap("Send challenge")
        ada.expect_status("Waiting for an answer")

        # It reaches a page that was already open.
        bob.page.get_by_role("link", name="New challenge").tap()
        expect(bob.page.get_by_role("heading", level=1)).to_have_text("ada challenges you")
        bob.check_page()
        bob.double_tap("Accept")
        for player in (bob, ada):
            expect_ballot_shown(player)
        ballot = moves_of(bob)
        assert ballot in Ruleset.AMERICAN.ballots
        play_a_move(bob, ada, drag=True)
        expect(ada.page.locator(".clock.running")).to_have_text("2 days 23 hours")

        for player in (ada, bob):
            player.forgive("WebSocket connection", "ERR_CONNECTION", "ERR_EMPTY_RESPONSE")
        server.kill()
        bob.expect_status("Offline")
        server.start()
        for player in (ada, bob):
            expect(player.status).not_to_contain_text("Offline")
        play_a_move(ada, bob)
        bob.check_page()
        bob.resign()
        ada.expect_status("ballot: ada 1 – 0 bob")

        # The offer outlasts its maker's visit.
        bob.press("Return game")
        ada.expect_status("Black wants the return game")
        bob.page.goto("/my-games/")
        expect(ada.page.locator(".player.top .presence")).to_be_hidden()
        with ada.page.expect_navigation():
            ada.press("Accept")
        expect_ballot_shown(ada)
        assert moves_of(ada) == ballot
        expect(ada.page.locator(".player.bottom")).to_contain_text("Black")
        bob.page.reload()
        bob.check_page()
        bob.page.get_by_role("link", name=re.compile("^Against ada")).tap()
        play_a_move(ada, bob, drag=True)
        play_a_move(bob, ada)
        ada.resign()
        bob.expect_status("ballot: bob 1 – 1 ada")
        expect(bob.button("Rematch")).to_be_visible()
        assert "Traceback" not in server.log


@pytest.fixture
def slow_game(visitor):
    red, black = (visitor(phone=True, size=SMALL_PHONE) for _ in range(2))
    red.invite(black, clock="3d", draws="tournament")
    return red, black


def test_a_move_is_not_sent_until_it_is_confirmed(slow_game):
    red, black = slow_game
    red.move("9-13", drag=True)
    red.go_offline()
    red.expect_status("Offline")
    red.go_offline(False)
    red.expect_status("Play 9-13?")
    red.double_tap("Change move")
    red.open_more().page.get_by_label("Type a move").fill("11 15")
    red.page.keyboard.press("Enter")
    red.expect_status("Play 11-15?")
    black.expect_moves()
    red.double_tap("Confirm move")
    black.expect_moves("11-15")
    expect(black.terms).to_contain_text("Old Faithful")


def test_one_tap_goes_to_the_next_game_that_waits_and_from_the_last_to_the_list(slow_game):
    red, black = slow_game
    first = red.page.url
    red.invite(black, clock="7d", draws="tournament")
    expect(red.page.locator(".menu-button .badge")).to_contain_text("1")
    second = red.page.url
    check_actions_fit(red, "Offer draw", "Abort", "Next game")
    for url in (first, second):
        red.follow("Next game")
        expect(red.page).to_have_url(url)
    red.move("11-15")
    expect(red.page.get_by_role("link", name="Next game")).to_be_disabled()
    red.press("Confirm move")
    red.expect_status("must move within 6 days 23 hours")
    red.follow("Next game")
    expect(red.page).to_have_url(first)
    confirm(red, "11-15")
    red.follow("My games")
    expect(red.page.get_by_role("heading", level=1)).to_have_text("My games")


def test_conditional_replies_are_left_on_a_private_board_and_played_by_the_server(slow_game):
    red, black = slow_game
    confirm(red, "11-15")
    red.expect_moves("11-15")
    asked = []
    red.page.on("request", lambda request: asked.append(request))
    red.follow("Try lines")
    for line in ("23-19 8-11", "22-18 15x22 25x18 8-11"):
        for move in line.split():
            red.move(move, drag="x" in move)
        red.page.reload()
        red.double_tap("Save reply")
        red.expect_status("Saved.")
        red.press("New line")
    red.check_page()
    red.double_tap("Remove: If 23-19, then 8-11")
    expect(red.page.locator(".replies li")).to_have_text(
        [re.compile("If 22-18, then 15x22; if 25x18, then 8-11")]
    )
    assert not [request for request in asked if "/analysis/" in request.url]
    black.expect_moves("11-15")
    red.page.goto("/")
    confirm(black, "22-18")
    black.expect_moves("11-15", "22-18", "15x22")
    black.expect_status("That reply was left in advance")
    confirm(black, "25x18")
    black.expect_moves("11-15", "22-18", "15x22", "25x18", "8-11")


def test_on_a_slow_line_each_step_says_that_it_is_under_way(visitor, server):
    red = visitor().start(mode="friend", clock="1d")
    code = red.page.locator(".invite").get_attribute("data-code")
    with slow_line(server.port, 0.8) as url:
        black = visitor(phone=True, size=SMALL_PHONE, url=url)
        black.page.goto(f"/join/{code}/")
        black.double_tap("Join game")
        confirm(red, "11-15")
        black.move("22-18", drag=True)
        black.double_tap("Confirm move")
        black.expect_status("Sending your move")
        black.expect_moves("11-15", "22-18")
        black.follow("Try lines")
        black.move("15x22")
        black.move("25x18", drag=True)
        black.double_tap("Save reply")
        black.expect_status("Saved.")
        confirm(red, "15x22")
        black.expect_status("Your reply was played")
        black.page.goto("about:blank")


def test_a_double_tap_declines_one_challenge_and_not_the_next(member, visitor):
    player, guest = member("popular", phone=True, size=(390, 844)), visitor()
    for _ in range(3):
        guest.page.goto("/?opponent=popular")
        guest.press("Send challenge")
        guest.expect_status("Waiting for an answer")
    player.page.goto("/my-games/")
    player.button("Decline").first.tap()
    expect(player.button("Decline")).to_have_count(2)
    # Now the list looks the same after each answer. The page's time stands still, as on a very fast line.
    player.page.clock.set_fixed_time(0)
    place = player.centre_of(player.button("Decline").first)
    with player.page.expect_navigation():
        player.tap_at(place)
    player.tap_at(place)
    player.page.wait_for_timeout(500)
    player.page.reload()
    expect(player.button("Decline")).to_have_count(1)


@pytest.mark.parametrize("size", [(320, 553), (750, 340), (850, 720)])
def test_the_leaderboard_has_room_for_names_beside_challenge(member, visitor, size):
    name = f"Rosalind{size[0]}"
    player = member(name).start(rated="on")
    player.move("11-15")
    player.expect_status("Your move")
    player.resign()
    reader = visitor(size=size)
    reader.page.goto("/leaderboard/")
    assert (
        reader.page.get_by_role("link", name=name, exact=True).evaluate(
            "link => link.getClientRects().length"
        )
        == 1
    )
    reader.check_page()
    reader.follow(f"Challenge {name}")
    expect(reader.button("Send challenge")).to_be_visible()


def test_a_hidden_tab_does_not_count_as_looking_and_catches_up(slow_game):
    red, black = slow_game
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    presence = red.page.locator(".player.top .presence")
    expect(presence).to_be_visible()
    black.page.evaluate(hide, True)
    expect(presence).to_be_hidden()
    confirm(red, "11-15")
    red.expect_moves("11-15")
    black.page.evaluate(hide, False)
    black.expect_moves("11-15")


def test_the_panel_presets_tournament_draws_only_while_the_game_is_serious(visitor):
    player = visitor()
    player.page.goto("/?mode=friend")
    player.page.get_by_text("More options").click()
    tournament, ballot = (player.page.get_by_role("radio", name=name) for name in ("Tournament", "ballot"))
    player.pick("Clock", "7 days")
    expect(tournament).to_be_checked()
    expect(player.page.get_by_text("lives in this browser")).to_be_visible()
    player.pick("Clock", "No clock")
    expect(tournament).not_to_be_checked()
    ballot.check()
    expect(tournament).to_be_checked()
    player.pick("Ruleset", "International")
    expect(ballot).to_be_disabled()
    expect(player.page.get_by_role("radio", name="Free")).to_be_checked()
    expect(tournament).not_to_be_checked()
    player.pick("Clock", "3 days")
    player.press("Create game")
    player.expect_status("Waiting for your friend")
    player.page.goto("/?mode=screen")
    expect(player.page.locator("[name=draws][value=standard]")).to_be_checked()


def test_a_ballot_from_the_guide_is_played_out_against_the_ai_and_stays(visitor):
    player = visitor(phone=True, size=SMALL_PHONE)
    player.page.goto("/openings/")
    player.check_page()
    player.follow("Play 10-15 21-17 7-10")
    player.press("Start game")
    for shown in ("10-15", "21-17", "7-10"):
        player.page.wait_for_function(
            "move => document.querySelector('.move-list [aria-current]')?.textContent === move", arg=shown
        )
    player.expect_status("Your move")
    expect(player.terms).to_contain_text("Octopus")
    expect(player.button("Undo")).to_have_attribute("aria-disabled", "true")
    expect(player.button("Abort")).to_be_visible()


def test_the_books_colours_reach_the_pieces_and_what_scripts_say(visitor):
    player = visitor().start(black="human")
    player.press("Settings")
    player.pick("Red plays against", "White")
    with player.page.expect_navigation():
        player.press("Done")
    player.move("11-15")
    player.expect_status("White to move")
    expect(player.square(22).locator(".piece")).to_have_attribute("data-colour", "white")
    expect(player.square(22)).to_have_accessible_name(re.compile("white man"))
    player.open_more().page.get_by_label("Type a move").fill("9-13")
    player.page.keyboard.press("Enter")
    player.expect_status("White is to move")
    player.page.goto("/analysis/?fen=W:WK18,K19:B10")
    expect(player.page.locator(".best-line")).to_contain_text("White wins")
