"""The course, key moments, practice and the coach, as a beginner on a phone meets them."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.study.learn import course
from tests.study.test_verdicts import SHOT
from tests.support.browser.learning import play_steps, shorten_pauses
from tests.support.browser.player import pieces_of

SMALL_PHONE = (375, 553)


def is_on_first_screen(player, control):
    box = control.bounding_box()
    return (
        player.page.evaluate("() => scrollY") + box["y"] + box["height"]
        <= player.page.viewport_size["height"]
    )


@pytest.mark.slow
def test_a_first_lesson_with_a_wrong_move_in_it(visitor):
    player = visitor(phone=True, size=SMALL_PHONE)
    player.page.goto("/")
    board = player.page.locator(".board").bounding_box()
    player.follow("New to checkers? Learn to play")
    player.page.goto("/learn/moving/#4")
    player.page.reload()
    player.expect_status("Move your red piece.")
    assert is_on_first_screen(player, player.button("Continue"))
    player.check_page()
    player.move("10-14", drag=True)
    player.expect_status("Well done!")
    player.double_tap("Continue")
    player.move("12-16")
    player.press("Continue")
    player.expect_status("Take a safe step.")
    before = player.pieces()

    player.move("15-18")
    player.expect_status("Black takes a piece for nothing.")
    expect(player.square(15)).to_have_attribute("aria-label", "Square 15, black man")
    expect(player.heard).to_contain_text("The move is taken back.")
    player.expect_status("Not quite. Take a safe step.")
    assert player.pieces() == before
    expect(player.button("Continue")).to_be_disabled()

    player.page.reload()
    player.move("12-16")
    player.press("Continue")
    player.move("9-13")
    expect(player.page.get_by_role("heading", name="Lesson complete!")).to_be_visible()
    expect(player.page.locator(".finale")).to_contain_text("1-day streak")
    player.check_page()
    player.page.goto("/")
    expect(player.page.locator(".continue-line")).to_have_text("Continue: Jumping 1-day streak")
    assert player.page.locator(".board").bounding_box() == board


@pytest.mark.slow
def test_a_lost_game_becomes_a_key_moment_and_then_practice_on_a_later_day(visitor, sql):
    player = visitor(phone=True, size=SMALL_PHONE).start(fen=SHOT, level=4)
    player.move("12-16")
    player.move("15x24")
    player.expect_moves("12-16", "24-19", "15x24", "28x19x12")
    player.resign()
    player.follow("Review")
    player.expect_status("You played 12-16.Find a better move for Red.")
    assert player.pieces() == pieces_of(SHOT)
    player.check_page()
    player.move("15-18")
    player.expect_status("15-18 is not it.")
    player.move("9-13")
    player.expect_status(
        "In the game you played 12-16…It allows a shot: Black gives a piece, then takes two."
    )
    expect(player.square(12)).to_have_attribute("aria-label", "Square 12, black man")
    player.expect_status("with 9-13 instead")
    expect(player.page.get_by_role("link", name="Lesson: Spot the trap")).to_be_visible()
    player.expect_status("Yes, 9-13 is better!")
    expect(player.page.locator(".arrow.bad, .arrow.better")).to_have_count(2)
    assert player.pieces() == pieces_of(SHOT)
    assert is_on_first_screen(player, player.button("Replay better"))
    player.check_page()

    player.page.goto("/practice/")
    expect(player.page.locator("main")).to_contain_text("comes back tomorrow")
    player.check_page()
    # The server's clock cannot be moved, so the mistake is made a day older.
    ((mistake, due_at),) = sql("SELECT id, due_at FROM study_mistake ORDER BY id DESC LIMIT 1")
    earlier = datetime.fromisoformat(due_at) - timedelta(days=1)
    assert earlier.replace(tzinfo=UTC) < datetime.now(UTC)
    sql("UPDATE study_mistake SET due_at = ? WHERE id = ?", str(earlier), mistake)
    player.page.goto("/")
    player.follow("Continue: practise 1 mistake")
    player.expect_status("You played 12-16.")
    assert player.pieces() == pieces_of(SHOT)
    player.move("4-8", drag=True)
    player.expect_status("Yes, 4-8 is better!")
    player.follow("Finish")
    expect(player.page.locator("main")).to_contain_text("comes back in 3 days")


@pytest.mark.slow
def test_the_whole_game_is_a_tap_away_and_keeps_to_the_players_side(visitor, sql):
    player = visitor(phone=True, size=SMALL_PHONE).start(level=2)
    # No level can be relied on to give a man away, so the moves are put in: Red gives three, and Black two.
    moves = "11-15 23-19 12-16 19x12 15-18 22x15 10x19 24x15 9-14 15-10 6x15 21-17 14x21 26-22 15-18 22x15"
    player.move("11-15")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    player.resign()
    sql("UPDATE games_match SET moves = ? WHERE id = ?", moves, player.page.url.split("/")[-2])
    player.follow("Review")
    player.expect_status("Find a better move")
    player.press("Next")
    expect(player.page.locator(".stage-words")).to_have_text("Moment 2 of 2")
    player.follow("Whole game")
    player.expect_status("The game turned here.")
    expect(player.page.get_by_role("link", name="Your key moments")).to_be_visible()
    player.page.locator(".move-list button", has_text="12-16").click()
    player.expect_status("It lets Black take a piece for nothing.")
    player.page.evaluate("() => scrollTo(0, 0)")
    expect(player.square(12)).to_have_attribute("aria-label", re.compile("red man"))
    expect(player.page.locator(".arrow.bad, .arrow.better")).to_have_count(2)
    assert is_on_first_screen(player, player.button("Next move"))
    player.check_page()
    player.press("Next move")
    expect(player.square(16)).to_have_attribute("aria-label", re.compile("red man"))
    expect(player.page.locator(".arrow")).to_have_count(0)
    for _ in range(5):
        player.press("Next mistake")
        expect(player.status).to_contain_text("Red’s")
    player.page.locator(".move-list button", has_text="15-10").click()
    expect(player.status).to_contain_text(re.compile("Black’s 15-10 was (a mistake|a blunder|an inaccuracy)"))
    player.press("Try again from here")
    expect(player.status).to_contain_text("Your move")
    assert player.page.evaluate("() => JSON.parse(document.getElementById('state').textContent).you") == [
        "red"
    ]


@pytest.mark.slow
def test_the_coach_stops_a_move_that_loses_a_piece(visitor):
    player = visitor(phone=True, size=SMALL_PHONE, coach=True).start(fen=SHOT, level=1)
    player.move("12-16", drag=True)
    player.expect_status("That loses a piece.See why, try again, or play it.")
    assert is_on_first_screen(player, player.button("Play it"))
    player.check_page()
    player.press("See why")
    expect(player.square(12)).to_have_attribute("aria-label", "Square 12, black man")
    player.expect_status("A preview: Black gives 1 and takes 2.")
    player.double_tap("Try again")
    player.expect_status("Your move.")
    assert player.pieces() == pieces_of(SHOT)
    player.move("12-16")
    player.press("Play it")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    player.start(fen=SHOT, level=2).move("12-16")
    player.press("Try again")
    player.press("Settings")
    player.pick("Coach", "Off")
    player.press("Done")
    player.move("12-16")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")


@pytest.mark.slow
def test_a_double_tap_on_next_skips_no_position(visitor):
    player = visitor(phone=True)
    for fen, move in (("B:W22,27,28:B12,14,16", "14-17"), ("B:W19,22,23:B6,10,13", "13-17"), (SHOT, "12-16")):
        player.start(fen=fen, level=4, draws="tournament").move(move)
        expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
        player.resign()
        player.follow("Review")
        player.expect_status(f"You played {move}.")
    player.page.goto("/practice/")
    player.expect_status("You played 14-17.")
    player.double_tap("Next")
    player.check_page()
    expect(player.page.locator(".stage-words")).to_have_text("Position 2 of 3")


@pytest.mark.slow
def test_undo_during_a_warning_takes_back_only_the_warned_move(visitor):
    # Level 1 sometimes gives its man away with 21-17.
    player = visitor(coach=True).start(fen="B:W21,K32:B1,2,13,14", level=4)
    player.set_coach(True)
    player.move("1-5")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    played = player.moves()
    player.key_in(14, 17)
    expect(player.button("Try again")).to_be_focused()
    player.press("Undo")
    player.expect_status("Your move.")
    player.expect_moves(*played)


@pytest.mark.slow
def test_a_lesson_by_keyboard_alone(visitor):
    player = visitor()
    player.page.goto("/learn/")
    player.check_page()
    player.follow("Start: Moving")
    player.key_in(10, 15)
    expect(player.button("Continue")).to_be_focused()
    expect(player.button("Continue")).to_be_enabled()
    player.page.keyboard.press("Enter")
    expect(player.heard).to_contain_text("Step 2 of 4.Step onto the marked square.")
    expect(player.heard).to_contain_text("Marked: 16.")
    expect(player.page.locator(".square.movable:focus")).to_have_count(1)
    player.key_in(12, 16)
    expect(player.heard).to_contain_text("Well done!")


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit", [*course.of().units, *course.of("international-10").units], ids=lambda unit: str(unit.title)
)
def test_every_lesson_fits_a_small_phone(visitor, unit):
    player = visitor(phone=True, size=(360, 560))
    shorten_pauses(player)
    for lesson in unit.lessons:
        player.page.goto(lesson.url)
        play_steps(player, lesson.steps)
    expect(player.page.locator(".finale")).to_contain_text(f"{len(unit.lessons)} of ")
    player.press(f"Play a game at level {unit.level}")
    player.expect_status("Your move.")


@pytest.mark.slow
def test_a_lesson_names_the_rule_against_a_capture_and_shows_the_route(visitor):
    player = visitor(phone=True, size=(360, 560))
    player.page.goto("/learn/brazilian-majority/")
    player.choose("a3")
    player.expect_status("You must take the most pieces.Jump g3 to e5 to g7.")
    expect(player.page.locator(".arrow")).to_have_count(1)
    typed = player.page.get_by_label("Type a move")
    typed.fill("g3xg7")
    typed.press("Enter")
    player.expect_status("Well done!")
    player.press("Continue")
    typed.fill("c3xa5")
    typed.press("Enter")
    player.expect_status("You must take the most pieces.")


@pytest.mark.slow
def test_a_phones_menu_reaches_the_study_tools_in_two_taps(visitor):
    player = visitor(phone=True, size=SMALL_PHONE)
    player.page.goto("/rules/")
    opener = player.button("Menu")
    opener.click()
    player.check_page()
    player.page.keyboard.press("Escape")
    expect(player.page.get_by_role("link", name="Analysis")).to_have_count(0)
    opener.click()
    player.follow("Analysis")
    expect(player.page.get_by_role("heading", name="Analysis")).to_be_visible()
