import pytest
from playwright.sync_api import expect

from tests.support.positions import CIRCUIT, TWO_ROUTES

INPUTS = pytest.mark.parametrize("how", [pytest.param("mouse", marks=pytest.mark.slow), "touch", "keyboard"])


def board_for_two(visitor, fen="", how="mouse", **options):
    player = visitor(phone=how == "touch", **options).start(black="human", fen=fen)
    return player, player.key_in if how == "keyboard" else player.choose


@INPUTS
def test_two_routes_hop_by_hop_or_by_the_last_square(visitor, how):
    player, choose = board_for_two(visitor, TWO_ROUTES, how)
    choose(2, 9, 18)
    player.expect_moves("2x9x18")
    player.press("Undo")
    player.expect_moves()
    choose(2, 18)
    expect(player.status).to_contain_text("More than one route")
    choose(11)
    player.expect_moves("2x11x18")


@INPUTS
def test_a_kings_circuit(visitor, how):
    player, choose = board_for_two(visitor, CIRCUIT, how)
    choose(10, 19, 26, 17, 10)
    player.expect_moves("10x19x26x17x10")
    expect(player.page.locator(".piece")).to_have_count(3)
    player.press("Undo")
    player.expect_moves()
    choose(10, 17, 10)
    player.expect_moves("10x17x26x19x10")


@pytest.mark.parametrize("how", [pytest.param("mouse", marks=pytest.mark.slow), "touch"])
@pytest.mark.parametrize(
    ("fen", "trail", "move"),
    [
        ("", (11, 15), "11-15"),
        (TWO_ROUTES, (2, 11, 18), "2x11x18"),
        (CIRCUIT, (10, 17, 26, 19, 10), "10x17x26x19x10"),
    ],
)
def test_dragging_moves_and_never_scrolls(visitor, how, fen, trail, move):
    player, _ = board_for_two(visitor, fen, how)
    player.drag(*trail)
    player.expect_moves(move)
    assert player.page.evaluate("() => scrollY") == 0


def test_a_next_hop_always_means_that_hop(visitor):
    player = visitor().start(black="human", ruleset="international", fen="B:W7,14,15,22,23:B4,K10")
    player.choose(10, 3)
    player.expect_moves("10x3")


def test_a_jump_can_be_cancelled_half_way(visitor):
    player, choose = board_for_two(visitor, TWO_ROUTES)
    for cancel in (lambda: player.press("Cancel move"), lambda: player.page.keyboard.press("Escape")):
        choose(2, 9)
        expect(player.square(9)).to_have_accessible_name("Square 9, red man, selected")
        cancel()
        expect(player.square(2)).to_have_accessible_name("Square 2, red man, can capture")
    player.expect_moves()


def test_a_forced_capture_is_marked_and_explained(visitor):
    player, choose = board_for_two(visitor, TWO_ROUTES)
    assert player.marked("must-capture") == [2]
    choose(4)
    expect(player.status).to_contain_text("Capturing is compulsory")
    choose(2)
    assert (player.marked("next"), player.marked("end")) == ([9, 11], [18])


@pytest.mark.slow
def test_a_move_shows_before_the_server_answers_and_survives_a_lost_connection(visitor):
    player, connections = visitor(), []

    def swallow_the_first_connections_messages(route):
        connections.append(route)
        server = route.connect_to_server()
        route.on_message(lambda message: len(connections) > 1 and server.send(message))

    player.page.route_web_socket("**/ws/games/**", swallow_the_first_connections_messages)
    player.start(black="human").move("11-15")
    expect(player.square(15)).to_have_accessible_name("Square 15, red man")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "0")
    player.expect_moves("11-15")
    assert len(connections) == 2


def test_typed_moves_and_announcements(visitor):
    player, _ = board_for_two(visitor, "B:W26,32,21:B4,22")
    field = player.open_more().page.get_by_label("Type a move")
    player.square(22).and_(player.page.locator(".movable")).wait_for()
    for text, heard in [
        ("4-8", "you must take one"),
        ("22 31", "Red jumps 22 to 31, capturing 26, and is crowned."),
    ]:
        field.fill(text)
        field.press("Enter")
        expect(player.heard).to_contain_text(heard)


def test_stepping_through_the_moves_and_flipping(visitor):
    player, _ = board_for_two(visitor)
    for move in ("11-15", "22-18", "15x22"):
        player.move(move)
    expect(player.page.locator(".player.bottom .captured")).to_have_accessible_name("1 captured")
    expect(player.page.locator(".player.top .captured")).to_be_hidden()
    player.open_more().press("Previous move")
    expect(player.square(18)).to_have_accessible_name("Square 18, black man")
    assert (player.marked("last"), player.marked("movable")) == ([18, 22], [])
    player.press("Back to the game")
    player.press("Flip")
    assert player.square(1).bounding_box()["y"] < player.square(32).bounding_box()["y"]
    player.move("25x18")
    player.expect_moves("11-15", "22-18", "15x22", "25x18")
