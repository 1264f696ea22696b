"""The settings sheet, and what its choices do to a board."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

CROWNING_CAPTURE = "B:W18,26,32:B4,15"
COUNT_SOUNDS = """
    window.felt = { sounds: 0, vibrations: [] };
    AudioBufferSourceNode.prototype.start = () => (felt.sounds += 1);
    navigator.vibrate = (pattern) => felt.vibrations.push(pattern);
"""


def test_a_theme_shows_at_once_and_later_pages_load_no_other(visitor):
    player = visitor(phone=True, size=(360, 560))
    player.page.goto("/")
    green = player.square(15).evaluate("square => getComputedStyle(square).backgroundColor")
    player.press("Settings")
    player.pick("Board", "Walnut")
    player.pick("Pieces", "Glass")
    player.check_page()
    expect(player.square(15)).not_to_have_css("background-color", green)

    fetched = []
    player.page.on("request", lambda request: fetched.append(request.url))
    player.page.goto("/rules/")
    expect(player.page.locator(".diagram .disc").first).to_have_css("background-image", re.compile("glass"))
    assert set(re.findall(r"/img/((?:boards|pieces)/\w+)", " ".join(fetched))) == {
        "boards/wood",
        "pieces/glass",
    }


def test_the_sheet_works_by_keyboard_and_keeps_its_keys_from_the_page(visitor):
    player = visitor()
    player.page.goto("/analysis/")
    player.move("11-15")
    player.button("Settings").press("Enter")
    expect(player.button("Done")).to_be_focused()
    for key in ("Tab", "ArrowLeft", "Escape"):
        player.page.keyboard.press(key)
    expect(player.page.locator("html")).to_have_attribute("data-board-theme", "contrast")
    expect(player.button("Settings")).to_be_focused()
    expect(player.square(15)).to_have_accessible_name("Square 15, red man")


def test_numbers_show_where_squares_are_named_until_the_visitor_chooses(visitor):
    player = visitor()
    numbered = player.page.locator(".board.numbered")
    for path, usual, choice in (("/analysis/", 1, "Off"), ("/", 0, "On")):
        player.page.goto(path)
        player.square(11).wait_for()
        expect(numbered).to_have_count(usual)
        player.press("Settings")
        player.pick("Square numbers", choice)
        expect(numbered).to_have_count(1 - usual)
        player.pick("Square numbers", "Auto")


@pytest.mark.parametrize(("motion", "vibrations"), [("no-preference", 1), ("reduce", 0)])
def test_a_move_sounds_and_vibrates_once_until_they_are_switched_off(visitor, motion, vibrations):
    player = visitor(phone=True, reduced_motion=motion)
    player.page.add_init_script(COUNT_SOUNDS)
    player.page.goto(f"/analysis/?fen={CROWNING_CAPTURE}")
    player.choose(15, 31)
    player.page.wait_for_function("() => felt.sounds === 1")
    # The taken pieces and the crowning leave nothing behind.
    expect(player.page.locator(".piece, .piece > *")).to_have_count(3)
    player.press("Settings")
    for name in ("Sound", "Vibration"):
        player.page.get_by_role("switch", name=name).uncheck()
    player.press("Done")
    player.move("32-28")
    expect(player.square(28)).to_have_accessible_name("Square 28, black man")
    assert player.page.evaluate("() => [felt.sounds, felt.vibrations.length]") == [1, vibrations]
