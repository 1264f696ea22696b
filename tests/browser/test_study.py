import re

import pytest
from playwright.sync_api import expect

from games.ai import perfect
from games.engine import Game, Ruleset
from games.study.learn import drills, puzzles
from tests.study.test_verdicts import SHOT


def opening_state(player):
    """Of the game that has just been started."""
    expect(player.page.locator(".match[data-ply]")).to_be_visible()
    return player.page.evaluate("() => JSON.parse(document.getElementById('state').textContent)")


@pytest.mark.slow
def test_lose_to_a_shot_see_it_named_and_try_again(visitor):
    player = visitor(phone=True, size=(360, 560)).start(fen=SHOT, level=4, quiet=3)
    player.move("12-16")
    player.move("15x24")
    player.expect_moves("12-16", "24-19", "15x24", "28x19x12")
    player.resign()
    player.follow("Review")
    player.expect_status("Move 1. You played 12-16.")
    expect(player.button("Play from here")).to_be_in_viewport(ratio=1)
    review = player.page.url
    player.press("Play from here")
    state = opening_state(player)
    assert (state["fen"], state["quiet"], state["you"], state["players"]["black"]["level"]) == (
        SHOT,
        3,
        ["red"],
        4,
    )
    player.page.goto(review)
    player.follow("Whole game")
    expect(player.status).to_contain_text("The game turned here. Red’s 12-16 was a blunder.")
    expect(player.status).to_contain_text("It allows a shot: Black gives a piece, then takes two.")
    expect(player.page.locator(".arrow.better")).to_have_count(1)
    expect(player.page.locator(".graph .error")).to_have_count(1)
    player.check_page()
    # With the list of moves in view, the pinned board does not cover the explanation.
    player.page.locator(".move-list").evaluate("list => list.scrollIntoView({block: 'end'})")
    board, status, moves = (
        player.page.locator(one).bounding_box() for one in (".board", ".status", ".move-list")
    )
    assert board["y"] + board["height"] <= status["y"] <= moves["y"] - status["height"]
    player.press("Play it out")
    expect(player.square(12)).to_have_attribute("aria-label", "Square 12, black man")
    player.press("Play the AI")
    expect(player.button("Try again from here")).to_be_in_viewport(ratio=1)
    player.press("Try again from here")
    expect(player.status).to_contain_text("Your move.")
    state = opening_state(player)
    assert (state["fen"], state["quiet"]) == (SHOT, 3)


@pytest.mark.slow
def test_import_then_move_freely_by_keyboard(visitor):
    player = visitor()
    player.page.goto("/import/")
    player.check_page()
    player.page.get_by_label("Or paste the games").fill("1. 11-15 23-19 2. 12-16 19x12 1-0")
    player.press("Import")
    player.check_page()
    player.page.locator(".row-link").click()
    expect(player.page.locator(".graph")).to_be_visible()
    expect(player.square(9)).to_contain_class("movable")
    player.key_in(9, 13)
    expect(player.page.locator(".variation button")).to_have_text(["9-13"])
    expect(player.page.locator(".engine-lines span").first).to_have_text(re.compile("^2"))
    player.page.locator(".variation button").press("ArrowUp")
    expect(player.page.locator(".move-list :focus")).to_have_text("11-15")
    player.page.keyboard.press("ArrowDown")
    player.press("Back to the game")
    expect(player.page.locator(".move-list [aria-current]")).to_have_count(0)
    player.page.locator(".move-list button:is([data-grade=mistake], [data-grade=blunder])").click()
    player.press("Play from here")
    after_12_16 = "W:W19,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,15,16"
    assert opening_state(player)["start_fen"] == after_12_16


@pytest.mark.slow
def test_solve_a_puzzle(visitor):
    puzzle = next(one for one in puzzles.of_ruleset(Ruleset.AMERICAN) if one.theme == "two-for-one")
    player = visitor(phone=True)
    player.page.goto(f"/puzzles/{puzzle.id}/")
    player.check_page()
    for move in puzzle.solution[::2]:
        player.move(move)
    expect(player.status).to_contain_text("Solved!")
    expect(player.page.locator(".progress")).to_contain_text("1 in a row")
    expect(player.page.locator(".done-mark")).to_be_visible()
    player.follow("Next puzzle")
    player.press("Solution")
    expect(player.status).to_contain_text("Here is the solution.")
    expect(player.page.locator(".progress")).to_contain_text("0 in a row")
    expect(player.page.locator(".done-mark")).to_be_hidden()


@pytest.mark.slow
def test_win_a_drill(visitor):
    player = visitor()
    player.page.goto("/drills/")
    player.check_page()
    player.page.get_by_role("link", name="Two kings against one Dig").click()
    player.check_page()
    game = Game("american", "tournament", drills.by_slug()["two-kings-against-one"]["american"].fen)
    while not game.outcome:
        move = perfect.best_moves(game.state, game.legal_moves())[0][0]
        with player.page.expect_response("**/drills/**") as answered:
            player.move(move)
        for played in answered.value.json()["moves"][len(game.moves) :]:
            game.play(played)
    expect(player.status).to_contain_text("Drill complete!")


@pytest.mark.slow
def test_set_up_a_position_by_hand(visitor):
    player = visitor(phone=True)
    player.page.goto("/editor/")
    player.press("Clear")
    player.choose(14, 30, 1, 1)
    player.press("Analyse")
    expect(player.page.get_by_role("alert")).to_contain_text("Black has no pieces")
    player.forgive("400")
    player.check_page()
    player.page.get_by_label("Black king").check()
    player.choose(4)
    expect(player.page.get_by_label("FEN")).to_have_value("B:WK4:B14,K30")
    player.press("Analyse")
    expect(player.page.locator(".best-line")).to_contain_text("Red wins in")
