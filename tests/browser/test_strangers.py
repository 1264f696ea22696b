"""Games between people who were paired, and what follows a game."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SMALL_PHONE = (320, 568)


@pytest.fixture
def strangers(visitor):
    """Red and Black."""
    players = [visitor(phone=True, size=SMALL_PHONE) for _ in range(2)]
    for player in players:
        player.page.goto("/find/")
    for player in players:
        expect(player.page.locator(".player.top .presence")).to_have_text("Here")
    return sorted(players, key=lambda player: "Your move" not in player.status.inner_text())


@pytest.fixture
def backdate(sql):
    """Makes the present turn older."""

    def by(seconds, *players):
        then = f"datetime('now', '-{seconds} seconds')"
        sql(
            f"UPDATE games_match SET moved_at = {then}, deadline = datetime('now') WHERE id = ?",
            players[0].page.url.split("/")[-2],
        )
        for player in players:
            player.page.reload()

    return by


def test_the_abort_is_counted_down_and_explained(strangers, backdate):
    red, black = strangers
    red.expect_status("Move within 1:")
    black.press("Offer draw")
    red.press("Decline")
    red.expect_status("The draw offer was declined.")
    red.expect_status("or the game is aborted")
    red.move("11-15", drag=True)
    red.expect_status("Black must move within 1:")
    black.expect_status("or the game is aborted")
    backdate(121, red)
    for player in strangers:
        player.expect_status("Black made no first move within 2 minutes")


def test_a_stranger_who_stalls_is_warned_and_then_claimed_against(strangers, backdate):
    red, black = strangers
    red.move("11-15")
    black.expect_status("Your move")
    black.move("23-19")
    red.expect_status("After 3 minutes without a move")
    backdate(121, red, black)
    expect(red.heard).to_contain_text("or you may lose the game")
    red.expect_status("Move within 0:")
    black.expect_status("Unless they move, you can claim the game in 0:")
    red.check_page()
    red.status.press("ArrowLeft")
    red.expect_status("Looking back.Move within 0:")
    backdate(180, red, black)
    red.expect_status("Move now")
    red.press("Offer draw")
    black.expect_status("Red offers a draw.")
    black.press("Claim the win")
    for player in strangers:
        player.expect_status("Red made no move for 3 minutes")


def test_a_guest_takes_up_an_accounts_rated_search(visitor):
    account, guest = visitor(), visitor(phone=True)
    account.page.goto("/accounts/signup/")
    account.sign_up("seeker")
    for player in (account, guest):
        player.page.goto("/?mode=friend&rated=on")
        player.press("Play online find an opponent")
    expect(account.page.locator(".lead")).to_contain_text("Rated")
    guest.page.locator("[data-seek]", has_text="seeker").click()
    for player in (account, guest):
        expect(player.terms).to_contain_text("Casual")
    expect(account.page.locator(".footnote")).to_contain_text("because a guest joined")


def test_a_takeback_lapses_and_a_rematch_is_withdrawn_or_lapses(under_way):
    red, black = under_way(SMALL_PHONE)
    red.press("Take back")
    black.expect_status("Red asks to take back 2 moves.")
    red.move("8-11")
    for player in (red, black):
        player.expect_status("The request to take back 2 moves lapsed")

    red.resign()
    red.double_tap("Rematch")
    expect(black.button("Accept rematch")).to_be_visible()
    red.press("Withdraw")
    black.expect_status("The offer was withdrawn.")
    black.press("Rematch")
    expect(red.button("Accept rematch")).to_be_visible()
    black.page.goto("/rules/")
    red.expect_status("They left, so the offer lapsed.")
    red.press("Rematch")
    red.expect_status("You have asked for a rematch, but Black is away.")


def test_a_tap_on_rematch_counts_though_the_others_offer_has_just_come(under_way):
    red, black = under_way()
    red.resign()
    ended = red.page.url
    expect(black.button("Rematch")).to_be_enabled()
    point = black.centre_of(black.button("Rematch"))
    # With the page's timers stopped, a button that waits before it takes input would wait for ever.
    black.page.clock.install()
    black.page.clock.pause_at("2100-01-01")
    red.press("Rematch")
    expect(black.button("Accept rematch")).to_be_visible()
    black.tap_at(point)
    expect(red.page).not_to_have_url(ended)
