from collections import Counter
from functools import partial

import pytest
from django.db import DatabaseError
from django.test import Client
from pytest_django.asserts import assertContains

from accounts.identity.visitors import Visitor
from games import commands
from games.commands import Command
from games.engine import Ruleset, Side
from games.errors import RefusedError
from games.models import Match
from games.play import assists, fair_play
from games.play.policy import Action
from games.tournaments.models import Pairing
from games.tournaments.pairing import swiss
from games.tournaments.services import progress, rounds
from tests.support.cast import ai_game, play_moves, state_for
from tests.support.events import Event, client_of, run_pause_job
from tests.support.threads import at_once
from tests.support.time_travel import MINUTE

pytestmark = pytest.mark.django_db


def fail(*args, **kwargs):
    raise DatabaseError


def test_a_swiss_from_start_to_finish(monkeypatch):
    # With one lot in ten, the last bye keeps the two leaders apart, and both finish with three points.
    monkeypatch.setattr(rounds.random, "shuffle", lambda entries: entries.sort(key=lambda entry: entry.name))
    event = Event("ann bob cy dee eve", rounds="3")
    assert event.json().items() >= {"status": "open", "round": 0, "pairings": []}.items()
    for number in (1, 2, 3):
        for _ in range(2):
            assert event.post("next-round/").url == event.url
        assert event.json().items() >= {"status": "playing", "round": number}.items()
        event.play_round()
    event.post("next-round/")
    data = event.json()
    assert (data["status"], data["round"], len(data["pairings"])) == ("finished", 3, 9)
    assert data["standings"][0].items() >= {"rank": 1, "name": "ann", "points": 3}.items()
    assert sum(row["points"] for row in data["standings"]) == 9
    assert len({frozenset((one["red"], one["black"])) for one in data["pairings"]}) == 9
    assert [one["game"] for one in data["pairings"] if one["black"] is None] == [None] * 3
    assertContains(event.page("ann"), "You won the tournament!")


def test_the_suggested_number_of_rounds_is_set_at_the_start_and_ratings_seed_the_first():
    event = Event()
    for name, rating in {"low": 1200, "top": 1900, "mid": 1400, "high": 1700}.items():
        event.join_account(name, rating=rating)
    assert [(one.red_name, one.black_name) for one in event.start()] == [("top", "mid"), ("low", "high")]
    assert event.tournament.rounds == 3


def test_it_takes_two_to_start():
    event = Event("ann")
    assertContains(event.client.post(f"{event.url}next-round/", follow=True), "needs at least two players")
    assert event.tournament.status == "open"


def test_a_round_robin_has_everyone_meet_once_and_its_bye_scores_nothing():
    event = Event("ann bob cy dee eve", format="round-robin")
    for _ in range(5):
        event.play_round()
    assert event.points() == {"ann": 4, "bob": 3, "cy": 2, "dee": 1, "eve": 0}
    data = event.json()
    assert (data["status"], [row["tie_break"] for row in data["standings"]]) == ("finished", [6, 3, 1, 0, 0])
    assert Counter(one["red"] for one in data["pairings"] if one["game"]) == dict.fromkeys(event.points(), 2)


def test_in_a_round_robin_the_opponents_of_one_who_left_win_without_playing():
    event = Event("ann bob cy dee", format="round-robin", games="2")
    for _ in range(2):
        event.play_round()
    event.post("withdraw/", by="ann")
    event.play_round()
    assert (event.points()["ann"], sum(event.points().values())) == (4, 12)
    assert all((one["black"] is None) == (one["game"] is None) for one in event.json()["pairings"])
    assert Match.objects.count() == 10


def test_two_games_swap_colours_on_the_rounds_one_ballot_and_a_bye_wins_both():
    event = Event("ann bob cy dee eve", games="2", opening="ballot", rounds="1")
    event.play_round()
    games = list(Pairing.objects.exclude(match=None))
    assert [(one.red, one.black) for one in games[::2]] == [(one.black, one.red) for one in games[1::2]]
    [opening] = {tuple(one.match.move_list) for one in games}
    assert opening in Ruleset.AMERICAN.ballots
    assert sorted(event.points().values()) == [0, 0, 2, 2, 2]
    assert state_for(Visitor(), games[0].match_id)["pair"] is None
    assertContains(Client().get(event.url), "<strong>2</strong></span>", count=2)


@pytest.mark.parametrize("clock", ["5+3", "3d"])
def test_the_ai_takes_the_byes_place_unrated_and_once_for_each_player(clock, time):
    event = Event(rated="on", ai_level="2", rounds="3", clock=clock)
    for name in ("ann", "bob", "cy"):
        event.join_account(name)
    for _ in range(3):
        between_people, against_ai = (one.match for one in event.start())
        assert (between_people.rated, against_ai.rated) == (True, False)
        match = play_moves(against_ai.id, "11-15 23-19" + " 8-11" * (against_ai.ai_side is Side.BLACK))
        time.pass_while_up(3 * MINUTE)
        assert "claim" not in state_for(match.seat[match.ai_side.opponent].owner, match.id)["actions"]
        event.play_round()
    assert event.points() == {"ann": 2, "bob": 1, "cy": 0}
    assert len({one.red_id or one.black_id for one in Pairing.objects.filter(ai_level=2)}) == 3


def test_rounds_follow_by_themselves_after_the_pause_unless_held(time):
    event = Event("ann bob cy dee", pause="60")
    event.play_round()
    for seconds, expected in ((59, 1), (1, 2), (600, 2)):
        time.pass_while_up(seconds)
        run_pause_job()
        assert event.tournament.round == expected
    event.play_round()
    event.post("hold/")
    time.pass_while_up(600)
    run_pause_job()
    assert event.tournament.round == 2


def test_a_page_left_open_starts_no_later_round():
    event = Event("ann bob cy dee")
    event.play_round()
    event.post("next-round/", after="0")
    assert event.tournament.round == 1


def test_ending_early_lets_the_games_in_play_finish():
    event = Event("ann bob cy dee")
    event.start()
    event.post("end/")
    assert event.tournament.status == "playing"
    event.play_round()
    assertContains(Client().get(event.url), "The organiser ended it early.")


def test_there_is_no_abort_takeback_hint_or_rematch():
    event = Event("ann bob")
    [pairing] = event.start()

    def refusal(command):
        with pytest.raises(RefusedError) as refused:
            commands.execute(pairing.match_id, pairing.red.owner, command)
        return refused.value.code

    assert state_for(pairing.red.owner, pairing.match_id)["actions"] == ["move", "resign", "draw", "say"]
    assert refusal(Command(Action.ABORT)) == "not_allowed"
    play_moves(pairing.match_id, "11-15 23-19")
    for command in (
        Command(Action.TAKEBACK, "offer"),
        Command(Action.HINT),
        Command(Action.UNDO),
    ):
        assert refusal(command) == "not_allowed"
    with pytest.raises(RefusedError) as refused:
        assists.grant_review(event.game_of(pairing.red.name), pairing.red.owner)
    assert refused.value.code == "not_allowed"
    event.resign("ann")
    assert (
        refusal(Command(Action.REMATCH, "offer"))
        == refusal(Command(Action.PLAY_ON, "offer"))
        == "not_allowed"
    )
    assert state_for(pairing.red.owner, pairing.match_id)["actions"] == ["say"]


def test_a_player_in_mid_game_gets_no_analysis_even_as_a_guest():
    event, ann = Event("ann bob"), Visitor(guest="ann")
    practice = ai_game(ann)
    event.start()
    with pytest.raises(RefusedError, match="You are in a tournament game"):
        commands.execute(practice, ann, Command(Action.HINT))
    for path in ("/analysis/position/", f"/games/{practice}/review/"):
        response = client_of(ann).post(path)
        assert response.json()["code"] == "in_tournament_game", path
    fair_play.require_no_contest(Visitor(guest="someone else"))
    event.resign("bob")
    fair_play.require_no_contest(ann)


def test_a_round_that_fails_half_way_leaves_nothing_behind(monkeypatch):
    event = Event("ann bob cy dee")
    with monkeypatch.context() as patch, pytest.raises(DatabaseError):  # noqa: PT012
        patch.setattr(progress, "settle", fail)
        event.start()
    assert (Match.objects.count(), Pairing.objects.count(), event.tournament.round) == (0, 0, 0)
    assert len(event.start()) == 2


def test_a_game_does_not_end_unless_its_result_is_stored(monkeypatch):
    event = Event("ann bob")
    event.start()
    monkeypatch.setattr(progress, "settle", fail)
    with pytest.raises(DatabaseError):
        event.resign("bob")
    assert (event.game_of("bob").status, event.points()) == ("playing", {"ann": 0, "bob": 0})


def test_someone_who_joins_while_the_round_is_being_paired_is_in_it(monkeypatch):
    event, pair = Event("ann bob cy"), swiss.pair

    def interrupted(*args, **kwargs):
        monkeypatch.setattr(swiss, "pair", pair)
        event.join("dee")
        return pair(*args, **kwargs)

    monkeypatch.setattr(swiss, "pair", interrupted)
    assert len(event.start()) == 2


@pytest.mark.django_db(transaction=True)
def test_presses_and_results_that_come_at_once_count_once():
    event = Event("ann bob cy dee eve fay gus hal", rounds="2")
    for number in (1, 2):
        at_once(*[partial(rounds.start_next, event.id)] * 4)
        assert (event.tournament.round, Match.objects.count()) == (number, 4 * number)
        at_once(*(partial(event.resign, one.red_name) for one in event.in_play()))
    assert (event.tournament.status, sum(event.points().values())) == ("finished", 8)
