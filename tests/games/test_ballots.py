from dataclasses import replace

import pytest
from pytest_django.asserts import assertContains

from games import commands
from games.commands import Command
from games.engine import Game, Ruleset, Side, pdn
from games.errors import RefusedError
from games.lobby import invitations
from games.models import Match
from games.play import setup
from games.play.policy import Action
from tests.support import cast

pytestmark = pytest.mark.django_db

SKULLCRACKER, DUNDEE = ("10-15", "22-17", "15-19"), ("12-16", "24-20", "8-12")


def state_of(match_id):
    return cast.state_for(cast.HOST, match_id)


def ballot_game():
    match = invitations.invite(cast.HOST, replace(cast.options(), opening=SKULLCRACKER), Side.RED)
    return invitations.join(match.id, cast.FRIEND).id


def next_game(match_id):
    commands.execute(match_id, cast.HOST, Command(Action.REMATCH, "offer"))
    return commands.execute(match_id, cast.FRIEND, Command(Action.REMATCH, "offer")).rematch_id


def host_resigns(match_id):
    return commands.execute(match_id, cast.HOST, Command(Action.RESIGN)).id


@pytest.fixture
def next_draw_is_the_dundee(monkeypatch):
    monkeypatch.setattr(setup, "draw_ballot", lambda ruleset: DUNDEE)


def test_every_ballot_can_be_drawn():
    assert {setup.draw_ballot(Ruleset.AMERICAN) for _ in range(8000)} == set(Ruleset.AMERICAN.ballots)


@pytest.mark.parametrize("mode", ["screen", "friend"])
def test_a_ballot_game_can_be_rated_and_is_not_assisted(client, mode):
    cast.sign_in(client, cast.account("ada"))
    client.post("/games/new/", {"mode": mode, "opening": "ballot", "rated": "on"})
    state = state_of(Match.objects.get().id)
    assert tuple(state["moves"]) in Ruleset.AMERICAN.ballots
    assert (state["start_fen"], state["turn"], state["opening_turns"]) == (Game().fen, "black", 3)
    assert (state["rated"], state["assisted"]) == (True, False)
    assert state["opening"] in Ruleset.AMERICAN.opening_names


@pytest.mark.parametrize("typed", ["10-15,22-17,15-19", " 10-15 22-17, 15-19 "])
def test_one_ballot_can_be_chosen_and_stands_in_the_pdn_and_the_review(client, typed):
    url = client.post("/games/new/", {"opening": typed, "black": "human"}).url
    [record] = pdn.read(client.get(f"{url}pdn/").content)
    assert (tuple(map(str, record.moves)), record.fen) == (SKULLCRACKER, Game().fen)
    assert record.tags["Opening"] == "Skullcracker"
    assertContains(client.get(f"{url}review/"), "American · Skullcracker")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ruleset": "international"}, "not flying kings"),
        ({"fen": "B:W21,22:B1,2"}, "no custom starting position"),
        ({"quiet": "3"}, "no custom starting position"),
        ({"move": "11-15"}, "cannot give a first move"),
        ({"opening": "9-14,21-17,14x21"}, "three moves of a ballot"),
        ({"opening": "9-13,21-17,5-9", "rated": "on"}, "draws its ballot by lot"),
    ],
)
def test_a_ballot_that_cannot_be_played_is_refused(client, fields, cause):
    assertContains(client.post("/games/new/", {"opening": "ballot"} | fields), cause, status_code=400)
    assert not Match.objects.exists()


def test_the_return_game_has_the_same_ballot_and_the_next_pair_another(next_draw_is_the_dundee):
    first = host_resigns(ballot_game())
    assert state_of(first)["pair"] == {"game": 1, "red": 0, "black": 1}
    second = next_game(first)
    state = state_of(second)
    assert (tuple(state["moves"]), state["you"]) == (SKULLCRACKER, ["black"])
    assert state["pair"] == {"game": 2, "red": 1, "black": 0}
    assert state_of(host_resigns(second))["pair"] == {"game": 2, "red": 2, "black": 0}
    state = state_of(next_game(second))
    assert (tuple(state["moves"]), state["you"]) == (DUNDEE, ["red"])
    assert state["pair"] == {"game": 1, "red": 0, "black": 0}
    assert state["series"] == {"game": 3, "red": 0, "black": 2}


def test_an_aborted_game_is_not_one_of_the_pair(next_draw_is_the_dundee):
    aborted = commands.execute(ballot_game(), cast.HOST, Command(Action.ABORT)).id
    first = next_game(aborted)
    assert (tuple(state_of(first)["moves"]), state_of(first)["pair"]["game"]) == (DUNDEE, 1)
    second = next_game(host_resigns(first))
    expected = state_of(second)
    again = state_of(next_game(commands.execute(second, cast.HOST, Command(Action.ABORT)).id))
    for field in ("moves", "you", "pair", "series"):
        assert again[field] == expected[field]


def test_undoing_the_end_keeps_the_ballot_and_the_place_in_the_pair():
    match = setup.start_on_screen(cast.HOST, replace(cast.options(), opening=SKULLCRACKER))
    again = commands.execute(host_resigns(match.id), cast.HOST, Command(Action.UNDO_ENDING)).rematch_id
    with pytest.raises(RefusedError, match="no move to take back"):
        commands.execute(again, cast.HOST, Command(Action.UNDO))
    state = state_of(
        commands.execute(host_resigns(again), cast.HOST, Command(Action.REMATCH, "offer")).rematch_id
    )
    assert (tuple(state["moves"]), state["pair"]["game"]) == (SKULLCRACKER, 2)


def test_the_name_follows_the_game_and_a_takeback():
    match_id = setup.start_on_screen(cast.HOST, cast.options()).id
    assert state_of(match_id)["opening"] is None
    assert state_of(cast.play_moves(match_id, "11-15 23-18").id)["opening"] == "Cross"
    commands.execute(match_id, cast.HOST, Command(Action.UNDO))
    assert state_of(match_id)["opening"] == "Old Faithful"


def test_a_review_blames_nobody_for_the_ballot(client):
    url = client.post("/games/new/", {"opening": "10-14,22-18,12-16", "black": "human"}).url
    assert [verdict["grade"] for verdict in client.post(f"{url}review/").json()["verdicts"]] == ["ballot"] * 3
