from datetime import timedelta

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Result
from accounts.ratings import fair_play
from games import commands, wording
from games.commands import Command
from games.engine import Side
from games.errors import RefusedError
from games.lobby import invitations, presence
from games.models import Match
from games.play import store, timing
from games.play.policy import Action
from games.upkeep import heartbeat
from tests.support import cast
from tests.support.cast import FRIEND, HOST, state_for
from tests.support.markup import embedded
from tests.support.time_travel import DAY, HOUR

pytestmark = pytest.mark.django_db


def under_way(red=HOST, black=FRIEND, clock="3d", **choices):
    return cast.play_moves(cast.friend_game(red, black, clock=clock, **choices), "11-15 23-19").id


@pytest.mark.parametrize(
    ("typed", "stored"), [("1d", "1d"), ("14d", "14d"), (" 3 Days ", "3d"), ("05D", "5d")]
)
def test_days_as_people_type_them(client, typed, stored):
    client.post("/games/new/", {"mode": "friend", "clock": typed})
    assert Match.objects.get().time_control == stored


@pytest.mark.parametrize("typed", ["0d", "15d", "-1d", "1.5d"])
def test_other_numbers_of_days_are_refused(client, typed):
    response = client.post("/games/new/", {"mode": "friend", "clock": typed})
    assertContains(response, "from 1 to 14 whole days", status_code=400)


@pytest.mark.parametrize("days", [1, 3, 7, 14])
def test_each_move_has_the_whole_time_and_the_deadline_falls_with_nobody_connected(time, days):
    match_id = under_way(cast.account("ada"), cast.account("bob"), clock=f"{days}d", rated=True)
    for move in ("8-11", "22-17", "4-8"):
        time.pass_with_deadlines(days * DAY - 1)
        cast.play_moves(match_id, move)
    time.pass_with_deadlines(days * DAY - 1)
    state = state_for(HOST, match_id)
    assert (state["time_control"], state["clock"]) == (f"{days}d", {"red": days * DAY * 1000, "black": 1000})
    time.pass_with_deadlines(1)
    assert state_for(HOST, match_id)["outcome"] == {"winner": "red", "reason": "timeout"}
    assert Result.objects.get(color="black").rating_change < 0


@pytest.mark.parametrize("moves", ["", "11-15"])
def test_a_missed_first_move_aborts_the_game(time, moves):
    match_id = cast.play_moves(cast.friend_game(clock="1d"), moves).id
    time.pass_with_deadlines(DAY - 1)
    assert store.load(match_id).status == "playing"
    time.pass_with_deadlines(1)
    assert store.load(match_id).reason == "aborted"


def test_a_late_move_loses_even_if_the_job_has_not_looked(time):
    match_id = under_way()
    time.pass_while_up(3 * DAY)
    match = cast.play_moves(match_id, "8-11")
    assert (match.ply, match.reason) == (2, "timeout")


@pytest.mark.parametrize("start", [cast.friend_game, cast.paired_game])
def test_being_away_means_nothing(time, start):
    match_id = start(clock="3d")
    for move in ("11-15", "23-19"):
        time.pass_with_deadlines(2 * DAY)
        cast.play_moves(match_id, move)
    presence.connect(match_id, HOST, "socket")
    presence.disconnect("socket")
    time.pass_with_deadlines(2 * DAY)
    state = state_for(FRIEND, match_id)
    assert (state["status"], state["presence"]["claim_in"]) == ("playing", None)
    with pytest.raises(RefusedError, match="Only the deadline counts"):
        commands.execute(match_id, FRIEND, Command(Action.CLAIM, "win"))


def test_an_outage_is_credited(time):
    heartbeat.beat()
    match_id = under_way(clock="1d")
    time.pass_while_up(23 * HOUR)
    time.pass_while_down(2 * DAY)
    heartbeat.beat()
    time.pass_with_deadlines(HOUR)
    assert state_for(HOST, match_id)["clock"]["red"] == 5000
    time.pass_with_deadlines(5)
    assert store.load(match_id).reason == "timeout"


def test_the_time_that_crediting_takes_is_not_another_outage(time, monkeypatch):
    credits = []
    monkeypatch.setattr(timing, "credit_outage", lambda *args: credits.append(time.pass_while_down(10)))
    heartbeat.beat()
    time.pass_while_down(60)
    heartbeat.beat()
    heartbeat.beat()
    assert len(credits) == 1


def test_the_invitation_lasts_a_week_and_the_first_move_is_timed_from_joining(time):
    taken, left = (invitations.invite(HOST, cast.options(clock="1d"), Side.RED).id for _ in range(2))
    time.pass_with_deadlines(7 * DAY - 1)
    invitations.join(taken, FRIEND)
    time.pass_with_deadlines(1)
    assert state_for(HOST, taken)["clock"]["red"] == (DAY - 1) * 1000
    with pytest.raises(RefusedError, match="lasts a week"):
        invitations.join(left, FRIEND)
    assert store.load(left).status == "over"


def test_a_takeback_gives_the_whole_time_again(time):
    match_id = under_way()
    time.pass_while_up(2 * DAY)
    commands.execute(match_id, FRIEND, Command(Action.TAKEBACK, "offer"))
    commands.execute(match_id, HOST, Command(Action.TAKEBACK, "accept"))
    assert set(state_for(HOST, match_id)["clock"].values()) == {3 * DAY * 1000}


def test_an_offer_of_a_rematch_waits_for_the_opponent(time):
    match_id = commands.execute(under_way(), HOST, Command(Action.RESIGN)).id
    presence.connect(match_id, HOST, "socket")
    commands.execute(match_id, HOST, Command(Action.REMATCH, "offer"))
    presence.disconnect("socket")
    time.pass_while_up(2 * DAY)
    state = state_for(HOST, commands.execute(match_id, FRIEND, Command(Action.REMATCH, "offer")).rematch_id)
    assert (state["time_control"], state["clock_running"]) == ("3d", "red")


def test_rated_slow_games_have_a_limit_of_their_own():
    ada = cast.account("ada")
    for _ in range(fair_play.MOST_OPEN_RATED_SLOW_GAMES):
        invitations.invite(ada, cast.options(clock="3d", rated=True), Side.RED)
    for _ in range(fair_play.MOST_OPEN_RATED_GAMES):
        cast.ai_game(ada, rated=True)
    with pytest.raises(RefusedError, match="10 rated slow games"):
        invitations.invite(ada, cast.options(clock="3d", rated=True), Side.RED)


def test_only_this_games_review_and_position_are_closed_to_its_players(client):
    ada = cast.account("ada")
    match = store.load(under_way(ada, cast.account("bob"), rated=True))
    cast.sign_in(client, ada)

    def think(moves):
        return client.post("/analysis/position/", {"moves": moves}).status_code

    def review_import(moves):
        return client.post(f"{client.post('/import/', {'text': moves}).url}1/").status_code

    assert (think("11-15 23-19"), think("11-15 22-18")) == (403, 200)
    assert (review_import("1. 11-15 23-19"), review_import("1. 11-15 23-19 2. 8-11")) == (403, 200)
    assert client.post(f"/games/{match.id}/review/").status_code == 403
    commands.execute(cast.ai_game(ada), ada, Command(Action.HINT))
    with pytest.raises(RefusedError, match="position of your online game"):
        commands.execute(cast.play_moves(cast.ai_game(ada), match.moves), ada, Command(Action.HINT))
    response = client.post("/games/new/", {"fen": match.fen, "red": "ai"})
    assertContains(response, "position of your online game", status_code=400)


def test_a_guests_cookie_lasts_as_long_as_they_keep_looking_at_the_game(client, time):
    url = client.post("/games/new/", {"mode": "friend", "clock": "14d"}).url
    for _ in range(2):
        time.pass_while_up(200 * DAY)
        assert embedded(client.get(url), "state")["you"] == ["red"]


def test_a_guest_is_told_where_the_game_lives(client):
    url = client.post("/games/new/", {"mode": "friend", "clock": "3d"}).url
    for path in (url, "/my-games/"):
        assertContains(client.get(path), "lives in this browser")
    client.post(
        "/accounts/signup/", {"username": "ada", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    )
    assertNotContains(client.get(url), "lives in this browser")
    assertContains(client.get("/my-games/"), url)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (2 * DAY + 5 * HOUR - 1, "2 days 4 hours"),
        (14 * DAY, "14 days"),
        (DAY + 59 * 60, "1 day"),
        (HOUR + 60, "1 hour 1 minute"),
        (59, "under a minute"),
        (-5, "under a minute"),
    ],
)
def test_time_left_in_words(seconds, words):
    assert wording.time_left(timedelta(seconds=seconds)) == words
