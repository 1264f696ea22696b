"""Lessons and puzzles on a phone that loses its line."""

import pytest
from playwright.sync_api import expect

from games.engine import Ruleset
from games.study.learn import course, puzzles
from tests.support.browser.learning import play_steps, shorten_pauses

pytestmark = pytest.mark.slow


def install(phone, address):
    shorten_pauses(phone)
    phone.install(address)


def wait_until_sent(phone):
    phone.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('learning:'))")


def shown_puzzle(phone):
    phone.page.wait_for_url(lambda url: url.split("/")[-2] in puzzles.by_id())
    return puzzles.by_id()[phone.page.url.split("/")[-2]]


def test_lessons_and_puzzles_done_in_aeroplane_mode_reach_the_record(phone):
    install(phone, "/privacy/")
    phone.go_offline()
    phone.page.goto("/learn/")
    phone.follow("Start: Moving")
    play_steps(phone, course.by_slug()["moving"].steps)
    expect(phone.page.locator(".finale")).to_contain_text("Lesson complete! 1 of 26 lessons · 1-day streak")
    phone.page.goto("/")
    expect(phone.page.get_by_role("link", name="Continue the course")).to_be_visible()
    national = course.of("russian").lessons[-1]
    phone.page.goto(national.url)
    play_steps(phone, national.steps)
    phone.page.get_by_role("button", name="Play a game").click()
    phone.expect_status("Your move.")
    assert phone.ruleset == "russian"

    phone.page.goto("/puzzles/next/")
    first = shown_puzzle(phone)
    for move in first.solution[::2]:
        phone.move(move)
    phone.expect_status("Solved!")
    phone.check_page()
    phone.follow("Next puzzle")
    expect(phone.page.locator(".about")).to_contain_text("This device has 49 new puzzles.")
    assert shown_puzzle(phone) != first
    phone.press("Hint")
    phone.expect_status("Look at the piece on")

    phone.reopen("/learn/")
    expect(phone.page.locator(".path .done strong")).to_have_text(["Moving"])
    expect(phone.page.get_by_role("link", name="Continue: Jumping")).to_be_visible()
    phone.check_page()
    phone.page.goto("/puzzles/")
    expect(phone.page.locator(".intro")).to_contain_text("Puzzle of the day")
    expect(phone.page.locator(".intro")).to_contain_text("Offline: not rated · 0 in a row · 1 solved")

    phone.go_online()
    wait_until_sent(phone)
    phone.page.goto(first.url)
    expect(phone.page.locator(".intro")).to_contain_text("No rating yet · 0 in a row · 1 solved")
    phone.page.goto("/learn/")
    expect(phone.page.locator("body:not([data-cached]) .course-progress")).to_contain_text(
        "1 of 26 lessons · 1-day"
    )
    phone.go_offline()
    phone.page.goto("/puzzles/next/")
    expect(phone.page.locator(".about")).to_contain_text("This device has 50 new puzzles.")


def test_a_lesson_and_a_puzzle_go_on_when_the_line_drops_and_a_drill_says_that_it_cannot(phone):
    install(phone, "/learn/moving/")
    steps = course.by_slug()["moving"].steps
    play_steps(phone, steps[:2])
    phone.press("Continue")
    phone.forgive("Failed to load resource")
    phone.line.cut()
    phone.move("15-18")
    phone.expect_status("Black takes a piece for nothing.")
    phone.expect_status("Not quite. Take a safe step.")
    phone.move("15-19")
    phone.press("Continue")
    play_steps(phone, steps[3:])
    expect(phone.page.locator(".finale")).to_contain_text("Lesson complete! 1 of 26")

    phone.line.restore()
    puzzle = next(one for one in reversed(puzzles.of_ruleset(Ruleset.ITALIAN)) if len(one.solution) == 3)
    phone.page.goto(puzzle.url)
    phone.page.wait_for_function("(id) => localStorage['puzzle-pack'].includes(id)", arg=puzzle.id)
    phone.line.cut()
    phone.move(puzzle.solution[0])
    phone.expect_status("Right. Keep going.")
    phone.page.reload()
    phone.expect_status("Right. Keep going.")
    phone.line.restore()
    phone.page.reload()
    phone.move(puzzle.solution[2])
    phone.expect_status("Solved!")
    phone.page.evaluate("() => { navigator.share = async (message) => (window.shared = message) }")
    phone.press("Share")
    shared = phone.page.evaluate("() => shared")
    assert shared == {
        "url": phone.page.url,
        "text": "I solved this puzzle at the first try. Can you find the move?",
    }
    wait_until_sent(phone)
    phone.page.reload()
    expect(phone.page.locator(".intro")).to_contain_text("No rating yet · 1 in a row · 1 solved")

    phone.page.goto("/drills/")
    phone.page.locator(".row-link").first.click()
    expect(phone.page.locator(".square.movable").first).to_be_visible()
    phone.go_offline()
    phone.press("Hint")
    phone.expect_status("This exercise needs the server.")
