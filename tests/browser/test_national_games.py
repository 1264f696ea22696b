"""A whole game of each national ruleset, by every way of moving."""

import pytest
from playwright.sync_api import expect

from games.ai import choose_move
from games.study.learn import course
from tests.browser.test_controls import check_actions_fit
from tests.support.browser.player import pieces_of
from tests.support.positions import played

pytestmark = pytest.mark.slow

SMALL_PHONE = (360, 560)
# The first mover wins each.
SHORT_GAMES = {
    "pool": """12-16 23-19 16x23 27x18 9-13 22-17 13x22x15 31-27 6-9 24-19 15x24x31x22 25x18 10-15 30-26
        15x22x31 28-24 31x20 32-27 20x31 29-25 31-13 21-17 13x22x29""",
    "brazilian": """e3-f4 h6-g5 f4xh6 d6-e5 g3-h4 f6-g5 h6xf4xd6 e7xc5 c3-b4 f8-e7 b4xd6xf8xh6 h8-g7 h6xf8
        b6-c5 f8xb4 c7-d6 b4xf8 d8-e7 f8xc5 a7-b6 c5xa7 b8-c7 b2-c3 c7-b6 a7xc5""",
    "italian": """22-19 10-14 19x10 6x13 21-17 11-14 17x10 14-19 23x14 3-6 10x3 12-15 3x12x19 5-10 14x5 1x10
        27-22 10-14 19x10 2-6 10x3 4-7 3x12 9-13 25-21 13-18 21x14""",
    "spanish": """9-13 22-18 13x22 27x18 12-15 24-20 15x24 31-27 24x31 32-28 31x22x9 30-27 9x31x24 23-20
        24x15 26-22 15x26x17 25-21 17x30 29-26 30x17""",
    "czech": """g3-f4 b6-c5 h2-g3 h6-g5 f4xh6 c5-d4 e3xc5 d6xb4 a3xc5 e7-d6 c5xe7 f8xd6 h6xf8 a7-b6 f8xc5xa7
        f6-e5 a7-d4 d8-e7 d4xf6xd8xb6 h8-g7 c3-b4 b8-c7 b6xd8 g7-f6 d8xh4""",
    "international-10": """31-27 16-21 27x16 17-21 16x27 19-24 34-30 18-23 30x19x28 11-16 28-23 14-19 23x14x25
        16-21 27x16 9-14 40-34 7-11 16x7x18x9x20 15x24 34-29 10-14 29x20x9 3x14 33-28 14-20 25x14 4-9 14x3x12
        1-7 12x1 2-7 1x23 5-10 23x5 6-11 5-23 11-16 23-29 16-21 29-34 21-26 36-31""",
}


def expect_the_end(player, game):
    player.expect_moves(*map(str, game.moves))
    pieces = pieces_of(game.fen, game.state.ruleset)
    expect(player.page.locator(".piece")).to_have_count(len(pieces))
    assert player.pieces() == pieces


def colour_of(player, square):
    return player.square(square).locator(".piece").get_attribute("data-colour")


def corner_square(player):
    """The label of the dark square in the bottom row's corner, and which corner that is."""
    return player.page.locator(".square").evaluate_all(
        """all => {
            const row = all.slice(-Math.sqrt(all.length / 2));
            const isLeft = row[0].style.gridColumnStart === "1";
            return [row.at(isLeft ? 0 : -1).dataset.label, isLeft ? "left" : "right"];
        }"""
    )


@pytest.mark.parametrize(
    ("ruleset", "how", "corner", "first"),
    [
        ("pool", "keys", ["4", "left"], "Black"),
        ("brazilian", "typing", ["a1", "left"], "White"),
        ("spanish", "drag", ["1", "right"], "White"),
        ("czech", "taps", ["a1", "left"], "White"),
    ],
)
def test_on_one_screen(visitor, ruleset, how, corner, first):
    game = played(SHORT_GAMES[ruleset], ruleset=ruleset)
    player = visitor(phone=how in ("drag", "taps")).start(black="human", ruleset=ruleset)
    if how == "typing":
        player.open_more()
    assert corner_square(player) == corner
    assert colour_of(player, corner[0]) == first.lower()
    for move in game.moves:
        if how == "typing":
            player.square(move.origin).and_(player.page.locator(".movable")).wait_for()
            field = player.page.get_by_label("Type a move, like c3-d4")
            field.fill(f"{str(move)[0]}{str(move)[-2:]}")
            field.press("Enter")
            expect(field).to_be_empty()
        else:
            player.move(move, drag=how == "drag", keys=how == "keys")
    expect(player.heard).to_contain_text(f"{first} wins")
    expect(player.page.locator(".player.bottom .captured")).to_have_attribute("aria-label", "12 captured")
    expect_the_end(player, game)


def test_italian_by_code_with_black_at_the_keyboard(visitor):
    game = played(SHORT_GAMES["italian"], ruleset="italian")
    white, black = visitor(phone=True), visitor()
    white.invite(black, ruleset="italian", color="red")
    assert (corner_square(white), corner_square(black)) == (["32", "right"], ["1", "right"])
    for ply, move in enumerate(game.moves):
        (black if ply % 2 else white).move(move, keys=ply % 2)
    expect(white.status).to_contain_text("You win as White!")
    expect(black.heard).to_contain_text("White jumps 21 to 14, capturing 18.")
    expect_the_end(black, game)


def test_ten_by_ten_by_code_on_small_phones_with_a_watcher(visitor):
    game = played(SHORT_GAMES["international-10"], ruleset="international-10")
    white, black, watcher = (visitor(phone=True, size=SMALL_PHONE) for _ in range(3))
    white.invite(black, ruleset="international-10", color="red", clock="15+10")
    assert (corner_square(white), corner_square(black)) == (["46", "left"], ["5", "left"])
    for ply, move in enumerate(game.moves):
        if ply == 38:
            watcher.page.goto(white.page.url)
            watcher.expect_status("Watching")
            expect(watcher.terms).to_contain_text("Casual · International 10×10")
            check_actions_fit(white, "Take back", "Offer draw", "Resign")
            white.check_page()
        if ply % 2:
            black.move(move, drag=True)
        else:
            white.move(f"{move.origin}-{move.target}")
    expect(black.status).to_contain_text("Black is blocked")
    expect_the_end(watcher, game)


def test_russian_against_the_ai_from_the_front_page(visitor):
    player = visitor(phone=True)
    player.page.goto("/")
    player.press("More national games")
    player.pick("Ruleset", "Russian")
    lessons = player.page.get_by_role("link", name="Learn them")
    expect(lessons).to_have_attribute("href", course.of("russian").lessons[0].url)
    player.pick("Difficulty", "1")
    player.move("c3-d4")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    while True:
        player.page.locator(".square.movable, .status.final").first.wait_for()
        game = player.game()
        if game.outcome:
            break
        player.move(choose_move(game, 4, seed=1), drag=True)
    words = {"red": "You win as White", "black": "wins as Black", None: "Draw"}
    expect(player.status).to_contain_text(words[game.outcome.winner])
    expect_the_end(player, game)
