import pytest

from games import commands
from games.commands import Command
from games.errors import RefusedError
from games.models import Seat
from games.play import deadlines, store
from games.play.policy import Action
from games.upkeep import heartbeat
from tests.support import cast
from tests.support.markup import embedded

pytestmark = pytest.mark.django_db

HOUR = 3600


def rated_game(start=cast.friend_game, **choices):
    players = cast.account("ada"), cast.account("bob")
    return cast.play_moves(start(*players, rated=True, **choices), "11-15 23-19"), *players


def after_deadline_job(match):
    for match_id in deadlines.due():
        deadlines.enforce(match_id)
    return store.load(match.id)


def shown(client, match):
    return embedded(client.get(match.get_absolute_url()), "state")


def test_a_draw_offer_keeps_the_credit_for_an_outage(time):
    match, _, black = rated_game()
    time.pass_while_up(20 * HOUR)
    time.pass_while_down(5 * HOUR)
    heartbeat.beat()
    commands.execute(match, black, Command(Action.DRAW, "offer"))
    time.pass_while_up(4 * HOUR)
    assert after_deadline_job(match).status == "playing"
    time.pass_while_up(6)
    assert after_deadline_job(match).winner == "black"


def test_the_credit_lasts_for_that_turn_only(time):
    match, _, _ = rated_game()
    time.pass_while_up(1)
    time.pass_while_down(5 * HOUR)
    heartbeat.beat()
    cast.play_moves(match.id, "8-11")
    time.pass_while_up(24 * HOUR)
    assert after_deadline_job(match).winner == "red"


@pytest.mark.parametrize("reply", ["", "22-17"], ids=["one turn", "two turns"])
def test_takebacks_gain_the_asker_nothing_and_cost_the_granter_nothing(time, reply):
    match = cast.play_moves(cast.friend_game(clock="1+30"), "11-15 23-19")
    before = (match.red_ms, match.black_ms)
    for _ in range(3):
        time.pass_while_up(1)
        cast.play_moves(match.id, "8-11")
        time.pass_while_up(10)
        cast.play_moves(match.id, reply)
        commands.execute(match, cast.HOST, Command(Action.TAKEBACK, "offer"))
        time.pass_while_up(5)
        match = commands.execute(match, cast.FRIEND, Command(Action.TAKEBACK, "accept"))
        assert (match.ply, (match.red_ms, match.black_ms), match.clock_since) == (2, before, time.now)


def claim(match, visitor):
    return commands.execute(match, visitor, Command(Action.CLAIM, "win"))


@pytest.mark.parametrize("rated", [False, True])
def test_a_stranger_who_stays_but_does_not_move_can_be_claimed_against(client, time, rated):
    red, black = cast.account("ada"), cast.account("bob")
    match = cast.play_moves(cast.paired_game(red, black, rated=rated), "11-15 23-19")
    Seat.objects.update(present=True)
    time.pass_while_up(179)
    # Nothing short of a move restarts the three minutes.
    commands.execute(match, red, Command(Action.DRAW, "offer"))
    presence = shown(client, match)["presence"]
    assert (presence["claim_in"], presence["claim_limit"]) == (1000, "idle")
    with pytest.raises(RefusedError):
        claim(match, black)
    time.pass_while_up(1)
    with pytest.raises(RefusedError):
        claim(match, red)
    assert after_deadline_job(match).status == "playing"
    match = claim(match, black)
    assert (match.winner, match.reason, match.missed_limit) == ("black", "abandoned", "idle")


@pytest.mark.parametrize(
    "start", [cast.friend_game, lambda: cast.paired_game(clock="30+0")], ids=["friends", "with a clock"]
)
def test_friends_and_those_with_a_clock_may_think_for_longer(time, start):
    match = cast.play_moves(start(), "11-15 23-19")
    Seat.objects.update(present=True)
    time.pass_while_up(1000)
    with pytest.raises(RefusedError):
        claim(match, cast.FRIEND)


def test_an_outage_is_not_a_strangers_idleness(time):
    match = cast.play_moves(cast.paired_game(), "11-15 23-19")
    Seat.objects.update(present=True)
    time.pass_while_up(60)
    time.pass_while_down(600)
    with pytest.raises(RefusedError):
        claim(match, cast.FRIEND)
    time.pass_while_up(126)
    assert claim(match, cast.FRIEND).winner == "black"


@pytest.mark.parametrize(("moves", "late"), [("", "red"), ("11-15", "black")])
def test_strangers_see_the_countdown_to_the_abort_and_then_its_reason(client, time, moves, late):
    match = cast.play_moves(cast.paired_game(clock="5+3"), moves)
    time.pass_while_up(45)
    state = shown(client, match)
    assert (state["expires_in"], state["time_limit"]) == (75_000, "first_move")
    time.pass_while_up(75)
    state = shown(client, after_deadline_job(match))
    assert (state["outcome"]["reason"], state["missed_limit"], state["turn"]) == (
        "aborted",
        "first_move",
        late,
    )
