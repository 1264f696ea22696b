"""No setting acts unseen."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.player import pieces_of
from tests.support.positions import DRAWING_MOVES, NEARLY_DRAWN, RED_WINS_IN_ONE, TWO_ROUTES

pytestmark = pytest.mark.slow


def test_rated_shows_at_the_start_in_the_game_and_on_resigning_and_so_does_its_limit(visitor, sql):
    player = visitor(phone=True, size=(375, 553))
    player.page.goto("/accounts/signup/")
    player.sign_up("wary")
    for shown in (player.page.get_by_label("Rated"), player.button("Start game")):
        expect(shown).to_be_in_viewport(ratio=1)
    player.page.get_by_label("Rated").check()
    player.press("Start game")
    expect(player.page.locator(".player.bottom .stakes", has_text="Rated")).to_be_in_viewport(ratio=1)
    expect(player.button("Abort")).to_be_visible()
    expect(player.button("Resign")).to_be_hidden()
    player.move("9-13")
    player.press("Resign")
    expect(player.page.get_by_role("dialog")).to_contain_text("will cost you rating", use_inner_text=True)
    player.press("Keep playing")
    expect(player.button("Abort")).to_be_hidden()
    expect(player.status).to_contain_text("Move within 24 hours, or you lose")

    a_day_later = "moved_at = datetime('now', '-1 day'), deadline = datetime('now')"
    sql(f"UPDATE games_match SET {a_day_later} WHERE id = ?", player.page.url.split("/")[-2])
    expect(player.status).to_contain_text("Red made no move within the 24-hour limit")


def test_the_panel_says_what_the_sides_mean(visitor):
    player = visitor(phone=True)
    player.page.goto("/")
    for side, choice, meaning in [
        ("Black", "SartabaAI", "You play Red against SartabaAI"),
        ("Black", "Human", "Two players on this screen"),
        ("Red (moves first)", "SartabaAI", "You play Black against SartabaAI"),
    ]:
        player.pick(side, choice)
        for place in (".sides", ".start"):
            expect(player.page.locator(place)).to_contain_text(meaning, use_inner_text=True)


def test_a_typed_position_is_previewed_and_a_bad_clock_elsewhere_blocks_nothing(visitor):
    player = visitor()
    player.page.goto("/?mode=friend")
    player.page.get_by_text("More options").click()
    player.page.get_by_label("Another clock").fill("soon")
    player.pick("Game mode", "Vs AI")
    player.page.get_by_label("Starting position").fill("B:W:B1")
    expect(player.page.locator("#fen-error")).to_contain_text("Black has no pieces")
    player.page.get_by_label("Starting position").fill(TWO_ROUTES.lower())
    expect(player.page.locator(".piece")).to_have_count(7)
    assert player.pieces() == pieces_of(TWO_ROUTES)
    player.move("2x9x18", drag=True)
    expect(player.page.locator(".move-list button").first).to_have_text("2x9x18")


def test_a_position_from_the_guide_starts_with_a_move_and_only_own_choices_are_remembered(visitor):
    player = visitor()
    player.page.goto("/")
    player.pick("Ruleset", "International")
    player.press("Start game")
    expect(player.terms).to_contain_text("International")
    player.page.goto("/strategy/")
    player.page.locator("figure", has_text="The count stands at 16").get_by_role("link").click()
    player.pick("Difficulty", "3")
    player.move("15-19", drag=True)
    expect(player.terms).to_contain_text("American · 18 of 20 moves")
    expect(player.status).to_contain_text("unless a piece is captured. You are ahead.")
    player.page.goto("/")
    for chosen in ("[name=ruleset][value=international]", "[name=level][value='3']"):
        expect(player.page.locator(chosen)).to_be_checked()


def test_undo_after_the_end_is_a_new_game(visitor):
    player = visitor(phone=True).start(fen=RED_WINS_IN_ONE)
    ended = player.page.url
    player.move("15x22")
    expect(player.status).to_contain_text("You win")
    player.press("Undo")
    expect(player.status).to_contain_text("Your move")
    assert (player.page.url != ended, player.pieces()) == (True, pieces_of(RED_WINS_IN_ONE))


def test_online_both_agree_to_play_on(visitor):
    red, black = visitor(phone=True), visitor()
    red.invite(black, fen=NEARLY_DRAWN, quiet=18)
    for player, move in zip((red, black), DRAWING_MOVES, strict=True):
        player.move(move)
    play_on = black.centre_of(black.button("Play on"))
    red.press("Play on")
    expect(black.status).to_contain_text("Red wants to play on")
    expect(black.button("Decline")).to_be_enabled()
    black.tap_at(play_on)
    red.move("14-18")
    black.expect_moves("14-18")


def test_the_front_pages_board_explains_itself_and_nothing_moves(visitor):
    player = visitor(phone=True, size=(375, 553))
    notice, board = player.page.locator(".board-notice"), player.page.locator(".board")
    player.page.goto(f"/?fen={TWO_ROUTES}")
    place = board.bounding_box()
    for squares, words in [((4,), "Capturing is compulsory"), ((2, 9), "Keep jumping")]:
        player.choose(*squares)
        expect(notice).to_contain_text(words)
        expect(notice).to_be_in_viewport(ratio=1)
        assert board.bounding_box() == place
    player.go_offline()
    player.choose(18)
    expect(notice).to_contain_text("You are offline")
    assert player.pieces() == pieces_of(TWO_ROUTES)
    player.pick("Game mode", "Vs. Friend")
    expect(notice).to_be_hidden()
    player.choose(2)
    expect(notice).to_contain_text("Press Create game first")
