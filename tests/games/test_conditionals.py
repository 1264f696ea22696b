import pytest

from games import commands
from games.commands import Command
from games.correspondence import conditionals
from games.errors import RefusedError
from games.play import store
from games.play.policy import Action
from tests.support import cast
from tests.support.cast import FRIEND, HOST, STRANGER, state_for
from tests.support.time_travel import DAY

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    """Red, the host, has just moved."""
    return cast.play_moves(cast.friend_game(clock="3d"), "11-15").id


def leave(match_id, line, action="add", visitor=HOST):
    commands.execute(match_id, visitor, Command(Action.CONDITIONAL, action, line, store.load(match_id).ply))
    return state_for(visitor, match_id)["conditionals"]


def test_the_server_plays_a_line_for_as_long_as_the_opponent_follows_it(time, game):
    for line in ("22-18 15x22 25x18 8-11", "22-18, 15-22, 26x17, 9-13", "23-19 8-11"):
        leave(game, line)
    time.pass_while_up(2 * DAY)
    assert cast.play_moves(game, "22-18").moves == "11-15 22-18 15x22"
    state = state_for(HOST, game)
    assert state["conditionals"] == ["25x18 8-11", "26x17 9-13"]
    assert (state["clock_running"], state["clock"]["black"]) == ("black", 3 * DAY * 1000)
    assert cast.play_moves(game, "26x17").move_list[-1] == "9-13"
    assert state_for(HOST, game)["conditionals"] == []


def test_another_move_drops_every_line(game):
    leave(game, "22-18 15x22")
    assert cast.play_moves(game, "23-19 8-11 22-18").ply == 4


def test_a_reply_can_end_the_game():
    match_id = cast.friend_game(clock="3d", fen="W:W23:B14,1")
    leave(match_id, "23-18 14x23")
    assert cast.play_moves(match_id, "23-18").reason == "captured"


def test_nobody_else_is_sent_them(game, client):
    leave(game, "22-18 15x22")
    assert "15x22" not in str([state_for(FRIEND, game), state_for(STRANGER, game)])
    assert client.get(f"/games/{game}/lines/").url == f"/games/{game}/"


def test_a_longer_line_replaces_its_start_and_a_line_can_be_removed(game):
    leave(game, "22-18 15x22")
    assert leave(game, "22-18 15x22 25x18 8-11") == leave(game, "22-18 15x22") == ["22-18 15x22 25x18 8-11"]
    assert leave(game, "22-18 15x22 25x18 8-11", "remove") == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "ends with your reply"),
        ("22-18", "ends with your reply"),
        ("22-18 8-11", "Move 2 of the line"),
        ("23-19 9-13", "already answer 23-19 with 8-11"),
        ("22-18 15x22 " * 11, "at most 10 moves"),
    ],
)
def test_a_bad_line_is_refused_and_the_others_stay(game, line, cause):
    leave(game, "23-19 8-11")
    with pytest.raises(RefusedError, match=cause):
        leave(game, line)
    assert state_for(HOST, game)["conditionals"] == ["23-19 8-11"]


def test_a_line_for_an_earlier_position_is_refused(game):
    cast.play_moves(game, "23-19 8-11")
    with pytest.raises(RefusedError, match="has moved on"):
        commands.execute(game, HOST, Command(Action.CONDITIONAL, "add", "22-17 4-8", 1))


def test_the_number_of_lines_is_limited(game, monkeypatch):
    monkeypatch.setattr(conditionals, "MOST_LINES", 2)
    leave(game, "22-18 15x22")
    leave(game, "23-19 8-11")
    with pytest.raises(RefusedError, match="at most 2 lines"):
        leave(game, "24-20 8-11")


def test_a_takeback_drops_them(game):
    leave(game, "22-18 15x22")
    commands.execute(game, HOST, Command(Action.TAKEBACK, "offer"))
    commands.execute(game, FRIEND, Command(Action.TAKEBACK, "accept"))
    assert cast.play_moves(game, "11-15 22-18").ply == 2


def test_a_reply_does_not_decline_a_draw_that_its_player_never_saw(game):
    leave(game, "22-18 15x22")
    commands.execute(game, FRIEND, Command(Action.DRAW, "offer"))
    assert cast.play_moves(game, "22-18").draw_offer == "black"


async def test_over_sockets(friends):
    red, black = await friends(clock="3d")
    await red.move("11-15")
    await black.until(ply=1)
    assert (await red.ask("conditional", action="add", line="22-18 15x22", ply=1))["conditionals"]
    await black.say("move", move="22-18", ply=1)
    for socket in (red, black):
        assert (await socket.until(ply=3))["event"] == "conditional_played"
