"""No control moves under a finger, and what matters is on the first screen."""

import pytest
from playwright.sync_api import expect

from tests.support.positions import DRAWING_MOVES, NEARLY_DRAWN, TWO_ROUTES

UPRIGHT, SIDEWAYS = (375, 553), (750, 340)
SMALL_PHONES = pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
PLACES = """() => [...document.querySelectorAll(".board, .status, .actions")].map(one => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return [x, y + scrollY, width, height].map(Math.round);
})"""


def check_first_screen(player, places, words, *buttons):
    """The status says these words in full, with these buttons, and nothing has moved."""
    player.expect_status(words)
    player.page.evaluate("() => scrollTo(0, 0)")
    for shown in (player.page.locator(".board"), player.status, *map(player.button, buttons)):
        expect(shown).to_be_in_viewport(ratio=1)
    assert player.page.evaluate(PLACES) == places


def check_actions_fit(player, *names):
    """These and More are the game's buttons, whole and on the first screen of both small phones."""
    size, actions = player.page.viewport_size, player.page.locator(".actions > :visible")
    expect(actions).to_have_text([*names, "More"])
    for width, height in (UPRIGHT, (360, 560)):
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate("() => scrollTo(0, 0)")
        for action in actions.all():
            expect(action).to_be_in_viewport(ratio=1)
    player.page.set_viewport_size(size)


@SMALL_PHONES
def test_hint_undo_and_resign_are_on_the_first_screen(visitor, size):
    player = visitor(phone=True, size=size).start(black="human")
    places = player.page.evaluate(PLACES)
    for move in ("11-15", "23-19"):
        player.move(move)
    check_first_screen(player, places, "Red to move", "Hint", "Undo", "Resign", "More")
    assert player.square(1).bounding_box()["width"] >= 34
    if size == UPRIGHT:
        check_actions_fit(player, "Hint", "Undo", "Resign")


def test_a_first_game_is_quiet_and_more_is_remembered(visitor):
    player = visitor(phone=True, size=UPRIGHT, coach=True).start()
    controls = player.page.locator(".stage-panel :is(button, a[href], input):visible:not(.to-typed-move)")
    expect(controls).to_have_text(["Hint", "Undo", "Abort", "More"])
    assert player.status.inner_text().strip() == "Your move."
    more = player.centre_of(player.button("More"))
    player.tap_at(more, times=2)
    expect(player.button("Offer draw")).to_be_in_viewport(ratio=1)
    assert player.centre_of(player.button("More")) == more
    player.start()
    expect(player.terms).to_contain_text("Casual · American", use_inner_text=True)
    expect(player.button("Flip")).to_be_visible()
    player.check_page()
    player.press("More")
    player.square(11).focus()
    player.page.keyboard.press("Tab")
    player.page.keyboard.press("Enter")
    expect(player.page.get_by_label("Type a move")).to_be_focused()


def test_a_double_tap_on_offer_draw_does_not_accept_it(visitor):
    player = visitor(phone=True).start(black="human").open_more()
    player.double_tap("Offer draw")
    player.press("Decline")
    expect(player.status).to_contain_text("The draw offer was declined")


def test_a_double_tap_on_undo_takes_back_one_move(visitor):
    player = visitor(phone=True).start(black="human")
    for move in ("11-15", "23-19"):
        player.move(move)
    player.double_tap("Undo")
    player.move("22-17")
    player.expect_moves("11-15", "22-17")


def test_a_button_that_has_just_appeared_ignores_input(visitor):
    player = visitor().start(black="human").open_more()
    player.page.locator("[data-action=accept-draw]").evaluate("""accept => {
        const clickAtOnce = new MutationObserver(() => accept.hidden || accept.click());
        clickAtOnce.observe(accept, { attributeFilter: ["hidden"] });
    }""")
    player.press("Offer draw")
    player.press("Decline")
    expect(player.status).to_contain_text("The draw offer was declined")


@pytest.mark.slow
def test_an_arriving_offer_takes_no_tap_and_allowing_a_takeback_aborts_nothing(under_way):
    red, black = under_way()
    take_back = red.centre_of(red.button("Take back"))
    black.press("Offer draw")
    expect(red.button("Accept draw")).to_be_enabled()
    red.tap_at(take_back)
    black.double_tap("Allow it")
    red.expect_moves()
    red.move("9-13")
    black.expect_moves("9-13")


@pytest.mark.slow
@SMALL_PHONES
def test_an_offer_stays_in_view_and_nothing_moves_through_a_game(under_way, size):
    red, black = under_way(size, clock="10+5", ruleset="international")
    places = red.page.evaluate(PLACES)
    check_first_screen(red, places, "Your move")
    check_actions_fit(red, "Take back", "Offer draw", "Resign")
    black.press("Offer draw")
    check_first_screen(red, places, "Black offers a draw", "Accept draw", "Decline")
    red.choose(1)
    check_first_screen(red, places, "That piece is blocked", "Accept draw")
    red.status.press("ArrowLeft")
    check_first_screen(red, places, "Looking back", "Accept draw", "Back to the game")
    black.press("Take back")
    check_first_screen(red, places, "Black offers a draw. Next: a takeback.", "Accept draw")
    red.press("Decline")
    red.press("Back to the game")
    check_first_screen(red, places, "Black asks to take back a move", "Allow it")
    red.go_offline()
    check_first_screen(red, places, "The clock keeps running", "Allow it")
    red.go_offline(False)
    black.resign()
    check_first_screen(red, places, "You win as Red!", "Rematch")
    black.press("Rematch")
    check_first_screen(red, places, "Black wants a rematch", "Accept rematch")


@pytest.mark.slow
@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, (1280, 720)])
def test_the_countdown_the_draw_and_play_on(visitor, size):
    player = visitor(phone=size[0] < 800, size=size).start(black="human", fen=NEARLY_DRAWN, quiet=18)
    places = player.page.evaluate(PLACES)
    check_first_screen(player, places, "Draw in 2 moves, unless a piece is captured. Red is ahead.")
    expect(player.terms).to_contain_text("18 of 20 moves without a capture (10 each)")
    for move in DRAWING_MOVES:
        player.move(move, drag=True)
    check_first_screen(player, places, "Draw20 moves without a capture (10 each).", "Play on", "Rematch")
    final = player.pieces()
    player.double_tap("Play on")
    expect(player.terms).to_contain_text("0 of 80 moves without progress")
    assert player.pieces() == final


@pytest.mark.slow
@SMALL_PHONES
def test_the_status_of_a_jump_a_drill_and_an_analysis_stays_put(visitor, size):
    player = visitor(phone=True, size=size).start(fen=TWO_ROUTES)
    places = player.page.evaluate(PLACES)
    player.move("2x18")
    check_first_screen(player, places, "More than one route", "Cancel move")

    player.page.goto("/drills/race-to-the-crown/")
    places = player.page.evaluate(PLACES)
    player.move("10-15")
    check_first_screen(player, places, "Black answers 19x10", "Hint")

    player.page.goto(f"/analysis/?fen={TWO_ROUTES}")
    places = player.page.evaluate(PLACES)
    player.move("2x9")
    check_first_screen(player, places, "Keep jumping", "Cancel move")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, (1280, 720)])
def test_start_is_on_the_first_screen_and_covers_no_field_or_error(visitor, size):
    player = visitor(phone=size[0] < 800, size=size)
    player.page.goto("/")
    expect(player.button("Start game")).to_be_in_viewport(ratio=1)
    player.page.goto("/?mode=friend&fen=B:W99:B1")
    player.forgive("400")
    player.press("Create game")
    expect(player.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    covered = player.page.evaluate("""() => {
        const covered = new Set();
        for (let top = 0; top < document.body.scrollHeight; top += 20) {
            scrollTo(0, top);
            const start = document.querySelector(".start").getBoundingClientRect();
            for (const one of document.querySelectorAll(".setup fieldset, .setup .field, .error")) {
                const { top, bottom } = one.getBoundingClientRect();
                if (top < start.bottom && bottom > start.top && bottom > top) covered.add(one.innerText);
            }
        }
        return [...covered];
    }""")
    assert covered == []


@pytest.mark.slow
@SMALL_PHONES
def test_after_a_game_against_the_ai_review_is_on_the_first_screen_once(visitor, size):
    player = visitor(phone=True, size=size).start(level=1)
    places = player.page.evaluate(PLACES)
    player.move("11-15", drag=True)
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    player.resign()
    check_first_screen(player, places, "resigned", "Rematch")
    review = player.page.get_by_role("link", name="Review", exact=True)
    expect(review).to_be_in_viewport(ratio=1)
    player.check_page()
    review.tap()
    # The one move was sound, so there are no key moments to go back to.
    expect(player.page.locator(".graph")).to_be_visible()
    expect(player.page.get_by_role("link", name="Your key moments")).to_be_hidden()


@pytest.mark.slow
def test_the_whole_menu_fits_a_phone_held_sideways(visitor):
    player = visitor(phone=True, size=SIDEWAYS)
    player.page.goto("/rules/")
    player.press("Menu")
    for name in ("Play", "Leaderboard", "Analysis", "FAQ", "Sign in"):
        expect(player.page.locator(".site-menu").get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
