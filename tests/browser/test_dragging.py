import pytest
from playwright.sync_api import expect

from games.engine import Ruleset
from games.study.learn import puzzles
from tests.support.browser.player import centre, pieces_of
from tests.support.positions import LONG_WAY_ROUND, TWO_ROUTES

FINGER_AND_MOUSE = pytest.mark.parametrize("phone", [True, pytest.param(False, marks=pytest.mark.slow)])


@FINGER_AND_MOUSE
def test_a_drag_on_the_front_page_starts_the_game_and_the_next_is_answered(visitor, phone):
    player = visitor(phone=phone)
    player.page.goto("/")
    player.move("11-15", drag=True)
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    assert str(player.game().moves[0]) == "11-15"
    player.move(player.game().legal_moves()[0], drag=True)
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "4")
    expect(player.status).to_contain_text("Your move")


@pytest.mark.slow
@FINGER_AND_MOUSE
def test_a_drag_on_each_study_page(visitor, phone):
    player = visitor(phone=phone)
    puzzle = next(one for one in puzzles.of_ruleset(Ruleset.AMERICAN) if one.theme == "two-for-one")
    player.page.goto(f"/puzzles/{puzzle.id}/")
    for move in puzzle.solution[::2]:
        player.move(move, drag=True)
    expect(player.status).to_contain_text("Solved!")

    player.page.goto("/drills/two-kings-against-one/")
    player.move("18-23", drag=True)
    expect(player.status).to_contain_text("You can win in 15 moves")

    game = player.start(black="human").page.url
    for page in ("/analysis/", f"{game}review/"):
        player.page.goto(page)
        player.move("9-13", drag=True)
        expect(player.page.locator(".move-list button")).to_have_text(["9-13"])

    player.page.goto("/editor/?fen=B:W21:B9")
    expect(player.page.locator(".square .piece")).to_have_count(2)
    player.drag(9, 18, 30)
    expect(player.page.get_by_label("FEN")).to_have_value("B:W21:BK30")


@FINGER_AND_MOUSE
def test_a_flying_king_takes_the_route_that_it_was_dragged(visitor, phone):
    player = visitor(phone=phone).start(black="human", ruleset="international", fen=LONG_WAY_ROUND)
    for move in ("30x21x14x23x16", "30x16"):
        player.move(move, drag=True)
        player.expect_moves(move)
        player.press("Undo")
        player.expect_moves()
    player.drag(30, 21, 14)
    expect(player.status).to_contain_text("Keep jumping")
    player.drag(14, 23, 16)
    player.expect_moves("30x21x14x23x16")


def test_a_drop_just_off_the_square_counts_and_one_far_off_is_explained(visitor):
    player = visitor(phone=True).start(black="human")
    player.drag(11, 19)
    expect(player.status).to_contain_text("It can go to 15 or 16")
    target = player.square(16).bounding_box()
    beside = centre(target) | {"x": target["x"] - target["width"] / 8}
    player.drag_through([centre(player.square(11).bounding_box()), beside])
    player.expect_moves("11-16")


def test_a_tap_chooses_the_square_pressed_though_the_page_scrolls_under_the_finger(visitor):
    player = visitor(phone=True, size=(360, 560)).start(black="human").open_more()
    player.page.evaluate("() => scrollTo(0, 80)")
    player.touch_screen("Start", player.centre_of(player.square(11)))
    player.page.evaluate("() => scrollTo(0, 0)")
    player.touch_screen("End")
    expect(player.page.locator(".square.selected")).to_have_attribute("data-square", "11")


def test_a_double_click_neither_puts_the_piece_down_nor_cancels_a_jump(visitor):
    player = visitor().start(black="human", fen=TWO_ROUTES)
    for square in (2, 9, 18):
        player.tap_at(player.centre_of(player.square(square)), times=2)
    player.expect_moves("2x9x18")
    expect(player.status).to_contain_text("Black to move")


@pytest.mark.parametrize("why", ["reduced motion", "broken animations"])
@pytest.mark.slow
def test_without_animations_the_board_is_still_true(visitor, why):
    player = visitor(phone=True, reduced_motion="reduce" if why == "reduced motion" else "no-preference")
    player.page.add_init_script("Element.prototype.animate = () => { throw new Error('No animation.'); }")
    if why == "broken animations":
        player.forgive("An animation failed")
    player.start(fen=TWO_ROUTES).move("2x9x18", drag=True)
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    expect(player.status).to_contain_text("Your move")
    assert player.pieces() == pieces_of(player.game(fen=TWO_ROUTES).fen)


def test_a_tap_straight_after_a_quick_drag_counts(visitor):
    player = visitor(phone=True).start(black="human")
    player.move("11-15", drag=True)
    player.move("23-19")
    player.expect_moves("11-15", "23-19")
