"""Lag that is given back, time that a player gives, and clocks against the AI."""

import pytest

from games import commands, protocol
from games.commands import Command
from games.desk.signs import pace
from games.engine import Side
from games.errors import RefusedError
from games.lobby import proposals
from games.play import assists, courtesies, playing, store
from games.play.policy import Action
from games.upkeep import stalls
from tests.support import cast
from tests.support.cast import FRIEND, HOST
from tests.support.positions import random_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(time):
    """Each side has a minute, and it is Red's turn."""
    return cast.play_moves(cast.friend_game(clock="1+0"), "11-15 23-19").id


@pytest.mark.parametrize(
    ("elapsed", "think", "charged"),
    [(0.25, 50, 50), (0.25, None, 250), (0.25, 9000, 250), (5, 3000, 4000), (5, 4500, 4500)],
)
def test_what_was_not_thinking_is_given_back_up_to_a_second(game, time, elapsed, think, charged):
    time.pass_while_up(elapsed)
    assert playing.move(game, HOST, "8-11", 2, think).red_ms == 60_000 - charged


def clock_after_sixty_moves(time, elapsed, think):
    """The milliseconds that Red is charged for them."""
    games = (random_game(seed, 121, ruleset="international-10") for seed in range(500))
    moves = next(one for one in games if len(one.moves) == 121).moves
    match_id = cast.friend_game(clock="30+0", ruleset="international-10")
    for ply, move in enumerate(moves[:120]):
        time.pass_while_up(elapsed)
        match = playing.move(match_id, (HOST, FRIEND)[ply % 2], str(move), ply, think)
    return 1_800_000 - match.red_ms


@pytest.mark.one_database
def test_a_liar_gains_under_fifteen_seconds_in_sixty_moves(time):
    assert 59 * 3000 - clock_after_sixty_moves(time, 3, 0) == 14_760


@pytest.mark.one_database
def test_the_allowance_keeps_up_with_a_200_ms_line(time):
    assert clock_after_sixty_moves(time, 0.3, 90) == 59 * 90


def test_a_move_that_was_sent_in_time_does_not_lose_on_time(game, time):
    time.pass_with_deadlines(60.4)
    courtesies.say(game, FRIEND, "hello")
    commands.execute(game, FRIEND, Command(Action.DRAW, "offer"))
    match = playing.move(game, HOST, "8-11", 2, think=59_900)
    assert (match.outcome, match.ply, match.red_ms) == (None, 3, 100)


@pytest.mark.parametrize(("elapsed", "think"), [(60.4, 60_100), (61.1, 0), (60.4, None)])
def test_one_that_was_not_or_that_lagged_too_long_does(game, time, elapsed, think):
    time.pass_while_up(elapsed)
    match = playing.move(game, HOST, "8-11", 2, think)
    assert (match.reason, match.winner, match.ply) == ("timeout", "black", 2)


def test_a_refused_move_gains_nothing(game, time):
    time.pass_while_up(5)
    for visitor, move in ((HOST, "8-12"), (FRIEND, "8-11")):
        with pytest.raises(RefusedError):
            playing.move(game, visitor, move, 2, think=0)
    assert playing.move(game, HOST, "8-11", 2).red_ms == 55_000


def test_a_stall_is_not_given_back_twice(game, time):
    began = time.now.timestamp()
    time.pass_while_up(2)
    stalls.log = stalls.Log(((began + 1.5, began + 2),))
    assert playing.move(game, HOST, "8-11", 2, think=1500).red_ms == 58_500


@pytest.mark.parametrize("clock", ["1+0", ""])
def test_everyone_is_told_each_players_lag(time, clock):
    game = cast.play_moves(cast.friend_game(clock=clock), "11-15 23-19").id
    time.pass_while_up(1)
    playing.move(game, HOST, "8-11", 2, think=700)
    assert cast.state_for(cast.STRANGER, game)["lag"] == {"red": 300, "black": None}


@pytest.mark.parametrize("think", ["-1", '"5"', "true", "NaN", "Infinity", "[]"])
def test_a_think_that_is_no_time_is_refused(think):
    with pytest.raises(RefusedError, match='"think" must be'):
        protocol.parse(f'{{"type": "move", "move": "11-15", "ply": 0, "think": {think}}}')


def test_given_time_outlasts_a_takeback_and_is_no_quick_move(game, time):
    for move in ("8-11", "22-17", "4-8", "17-13", "15-18", "24-20"):
        time.pass_while_up(2)
        cast.play_moves(game, move)
        match = courtesies.give_time(game, FRIEND)
    assert (match.red_ms, match.black_ms) == (54_000 + 6 * 15_000, 54_000)
    assert pace.thinking_times(match, Side.RED) == [2000, 2000]
    assert playing.take_back(store.load(game), Side.RED).red_ms == 56_000 + 6 * 15_000


def test_time_is_given_only_on_a_live_clock_and_only_so_often(game):
    for _ in range(20):
        courtesies.give_time(game, HOST)
    for match_id in (game, cast.friend_game(), cast.friend_game(clock="3d"), cast.ai_game(clock="1+0")):
        with pytest.raises(RefusedError):
            courtesies.give_time(match_id, HOST)


@pytest.mark.parametrize(
    ("form", "clock"),
    [
        ({"clock": "1+0"}, "1+0"),
        ({"ai_clock": "2+1", "clock": "5+3", "from_page": "on"}, "2+1"),
        ({"clock": "5+3", "from_page": "on"}, ""),
        ({"clock": "3d"}, ""),
        ({"clock": "1+0", "ai_clock": "1+0", "black": "human"}, ""),
        ({"ai_clock": "1+0", "mode": "friend"}, ""),
    ],
)
def test_which_games_on_one_screen_get_a_clock(client, form, clock):
    assert store.load(client.post("/games/new/", form).url.split("/")[2]).time_control == clock


def test_the_player_can_lose_on_time_to_the_ai_and_the_rematch_keeps_the_clock(time):
    game = cast.play_moves(cast.ai_game(clock="1+0"), "11-15 23-19").id
    time.pass_with_deadlines(61)
    assert (store.load(game).reason, store.load(game).winner) == ("timeout", "black")
    assert commands.execute(game, HOST, Command(Action.REMATCH, "offer")).rematch.time_control == "1+0"


@pytest.mark.parametrize("reply_comes_later", [False, True])
def test_a_casual_clock_waits_for_a_player_who_has_found_an_opponent(time, reply_comes_later):
    game = cast.play_moves(cast.ai_game(clock="1+0"), "11-15 23-19 8-11").id
    steps = [lambda: cast.play_moves(game, "22-17"), lambda: proposals.pause_casual_clocks(HOST)]
    for step in steps[:: -1 if reply_comes_later else 1]:
        step()
    time.pass_with_deadlines(3600)
    match = cast.play_moves(game, "4-8 17-13")
    assert (match.outcome, match.red_ms, match.clock_since) == (None, 60_000, time.now)
    assert assists.undo(game, HOST).clock_since == time.now
