import pytest
from playwright.sync_api import expect

from games.ai import choose_move
from tests.support.browser.player import pieces_of
from tests.support.positions import short_win
from tests.support.servers import Server

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("ruleset", ["american", "international"])
def test_against_the_ai_on_a_phone(visitor, ruleset):
    player = visitor(phone=True)
    player.page.goto("/")
    player.pick("Ruleset", ruleset)
    player.pick("Difficulty", "1")
    player.press("Start game")
    while True:
        player.page.locator(".square.movable, .status.final").first.wait_for()
        game = player.game(ruleset=ruleset)
        if game.outcome:
            break
        player.move(choose_move(game, 4, seed=1), drag=True)
    expect(player.status).to_contain_text(
        {"red": "You win", "black": "wins", None: "Draw"}[game.outcome.winner]
    )
    expect(player.status).to_be_in_viewport(ratio=1)
    player.press("Rematch")
    expect(player.page.locator(".board")).to_have_attribute("data-bottom", "black")
    expect(player.page.locator(".footnote")).to_contain_text("Series: You")
    expect(player.status).to_contain_text("Your move")


def test_two_humans_on_one_screen(visitor):
    game = short_win(ruleset="international")
    player = visitor(phone=True)
    player.page.goto("/")
    player.pick("Ruleset", "International")
    player.pick("Black", "Human")
    player.press("Start game")
    for move in game.moves:
        player.move(move, drag=True)
    expect(player.status).to_contain_text(f"{game.outcome.winner.title()} wins")
    expect(player.heard).to_contain_text(f"{game.outcome.winner.title()} wins")
    expect(player.page.locator(".piece")).to_have_count(len(pieces_of(game.fen)))
    assert player.pieces() == pieces_of(game.fen)


@pytest.mark.parametrize("ruleset", ["american", "international"])
def test_a_friend_by_code(visitor, ruleset):
    game = short_win(ruleset=ruleset)
    host, friend = visitor(phone=True), visitor(phone=True)
    host.page.goto("/")
    host.pick("Game mode", "Vs. Friend")
    host.pick("Ruleset", ruleset)
    host.pick("Your colour", "Black")
    host.press("Create game")
    friend.page.goto("/")
    friend.pick("Game mode", "Vs. Friend")
    friend.page.get_by_label("Have a code").fill(host.page.locator(".invite-code").inner_text())
    friend.press("Join game")
    expect(friend.terms).to_contain_text(ruleset.title())
    players = {"red": friend, "black": host}
    for state, move in zip(game.states, game.moves, strict=False):
        players[state.turn].move(move, drag=True)
    expect(players[game.outcome.winner].status).to_contain_text("You win")
    expect(players[game.outcome.winner.opponent].status).to_contain_text(
        f"{game.outcome.winner.title()} wins"
    )
    host.press("Rematch")
    friend.press("Accept rematch")
    host.move("11-15")
    friend.expect_moves("11-15")


def test_a_killed_server_resumes_while_the_ai_was_thinking(visitor, tmp_path):
    with Server(tmp_path) as server:
        player = visitor(url=server.url).start(level="5", draws="tournament")
        player.move("11-15")
        player.expect_moves("11-15")
        server.kill()
        expect(player.status).to_contain_text("Offline")
        server.start()
        expect(player.status).to_contain_text("Your move")
        game = player.game()
        assert len(game.moves) == 2
        player.page.reload()
        player.move(game.legal_moves()[0])
        expect(player.page.locator(".match")).to_have_attribute("data-ply", "4")
        player.page.close()
    player.forgive("WebSocket", "ERR_CONNECTION_REFUSED", "ERR_CONNECTION_RESET")
