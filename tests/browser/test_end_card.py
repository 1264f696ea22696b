import pytest
from playwright.sync_api import expect

from tests.support.browser.player import centre
from tests.support.positions import WIN, played

pytestmark = pytest.mark.slow

SMALL_PHONE = (360, 560)
# Red's 7-10 walks into a shot.
SHOT = "B:W22,26,30,31:B7,14,16,20"


def check_fits_the_board(player):
    card, board = (player.page.locator(part).bounding_box() for part in (".end-card", ".board"))
    assert board["y"] <= card["y"] <= card["y"] + card["height"] <= board["y"] + board["height"]
    assert player.page.locator(".end-card").evaluate("card => card.scrollHeight - card.clientHeight") <= 1


def test_a_win_earns_stars_and_leads_to_the_next_opponent(visitor, sql):
    player = visitor(phone=True, size=SMALL_PHONE).start()
    nearly_won = "UPDATE games_match SET moves = ?, fen = ?, version = version + 1 WHERE id = ?"
    *moves, last = WIN.split()
    sql(nearly_won, " ".join(moves), played(" ".join(moves)).fen, player.page.url.split("/")[-2])
    player.page.reload()
    player.move(last)
    card = player.page.get_by_role("region", name="You win!")
    expect(card.locator("li:has(.star.new)")).to_have_text(["Win a game", "Win without help"])
    expect(card.locator(".deciding-move")).to_contain_text("Show")
    player.check_page()
    check_fits_the_board(player)

    player.page.evaluate("window.isSamePage = true")
    player.double_tap("Next opponent: level 2")
    expect(player.page.locator(".player.top")).to_contain_text("Level 2")
    expect(card).to_be_hidden()
    assert player.page.evaluate("window.isSamePage")


def test_the_card_takes_no_tap_before_it_can_be_seen(visitor):
    player = visitor(phone=True, size=SMALL_PHONE).start(black="human", fen="B:W18:B14", draws="tournament")
    cover, address = player.page.locator(".end-cover"), player.page.url
    cover.evaluate("cover => { cover.style.animationPlayState = 'paused'; }")
    player.move("14x23")
    expect(cover).to_be_visible()
    for button in (cover.locator(".next-step"), cover.locator(".close")):
        expect(button).to_be_enabled()
        player.tap_at(centre(button.bounding_box()))
    cover.evaluate("cover => { cover.style.animationPlayState = ''; }")
    player.press("See the board")
    expect(cover).to_be_hidden()
    assert player.page.url == address


def test_the_deciding_move_is_shown_on_the_board(visitor):
    player = visitor(phone=True, size=SMALL_PHONE).start(black="human", fen=SHOT, draws="tournament")
    for move in ["7-10", "22-18", "14x23", "26x19x12"]:
        player.move(move)
    player.resign()
    player.page.get_by_role("button", name="Red’s mistake 7-10 decided it. Show").click()
    player.expect_status("was better.")
    expect(player.page.locator(".end-card")).to_be_hidden()
    expect(player.page.locator(".arrow.bad, .arrow.better")).to_have_count(2)
    assert "7 red-man" in player.pieces()
    player.press("Result")
    expect(player.page.get_by_role("region", name="Black wins")).to_be_visible()
    check_fits_the_board(player)


def test_a_game_against_the_ai_that_was_corrected_to_a_draw_has_no_winner(visitor, sql):
    player = visitor().start()
    player.move("11-15")
    player.resign()
    sql("UPDATE games_match SET correction = 'draw' WHERE id = ?", player.page.url.split("/")[-2])
    player.page.reload()
    expect(player.page.locator("#end-result")).to_have_text("Draw")
