"""Forfeits, and results set by hand."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from accounts.identity.visitors import Visitor
from accounts.models import Rating, Result
from games.engine import Side
from games.lobby import presence
from games.play import store
from games.tournaments.services import rounds
from tests.support.cast import play_moves, play_then_resign, state_for
from tests.support.events import Event, client_of
from tests.support.time_travel import DAY, MINUTE

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("clock", "limit"), [("5+3", 3 * MINUTE), ("", 3 * MINUTE), ("2d", 2 * DAY)])
@pytest.mark.parametrize("absent", Side)
def test_no_first_move_in_time_is_a_forfeit_that_moves_no_rating(clock, limit, absent, time):
    event = Event(clock=clock, rated="on")
    for name in ("ann", "bob"):
        event.join_account(name)
    [pairing] = event.start()
    presence.connect(pairing.match_id, pairing.entry_of(absent.opponent).owner, "socket")
    play_moves(pairing.match_id, "11-15" * (absent is Side.BLACK))
    time.pass_with_deadlines(limit - 1)
    assert event.in_play()
    time.pass_with_deadlines(1)
    assert state_for(Visitor(), pairing.match_id)["outcome"] == {
        "winner": absent.opponent,
        "reason": "forfeit",
    }
    assert event.points() == {pairing.name_of(absent.opponent): 1, pairing.name_of(absent): 0}
    assert not Result.objects.exists()


def test_if_neither_comes_to_a_live_game_both_forfeit(time):
    event = Event("ann bob", games="2", rounds="2")
    [pairing] = event.start()
    assertContains(event.client.get(f"{event.url}manage/"), f"No first move yet from <bdi>{pairing.red_name}")
    both = f"<bdi>{pairing.red_name}</bdi> and <bdi>{pairing.black_name}</bdi> are not at the board."
    assertContains(event.client.get(f"{event.url}results/{pairing.pk}/"), both)
    for _ in range(2):
        time.pass_with_deadlines(3 * MINUTE)
    data = event.json()
    assert [(row["points"], row["status"]) for row in data["standings"]] == [(0, "dropped")] * 2
    assert [(one["forfeit"], one["set_by_hand"]) for one in data["pairings"]] == [(True, False)] * 2
    assert event.client.get(f"{event.url}games.pdn").getvalue().count(b'[Result "0-0"]') == 2


def test_after_two_forfeits_a_player_is_no_longer_paired(time):
    event = Event("ann bob cy dee eve fay gus zed", rounds="5")
    for expected in ("You missed a game.", "you are no longer paired"):
        for pairing in event.start():
            if "zed" not in (pairing.red_name, pairing.black_name):
                event.resign(pairing.red_name)
            elif pairing.black_name == "zed":
                play_moves(pairing.match_id, "11-15")
            else:
                presence.connect(pairing.match_id, pairing.black.owner, f"socket{pairing.pk}")
        time.pass_with_deadlines(3 * MINUTE)
        assertContains(event.page("zed"), expected)
    event.post("join/", by="zed")
    event.play_round()
    assert "zed" not in event.paired()
    event.manage("zed", "readmit")
    event.start()
    assert "zed" in event.paired()


def test_a_form_drawn_during_a_game_does_not_overwrite_its_real_result():
    event = Event("ann bob")
    [pairing] = event.start()
    event.resign("bob")
    assertContains(
        event.post(f"results/{pairing.pk}/", result="draw", shown=""), "has ended", status_code=400
    )
    assert event.points() == {"ann": 1, "bob": 0}


def test_a_corrected_result_is_marked_and_leaves_the_ratings_alone():
    event = Event(rated="on")
    for name in ("ann", "bob"):
        event.join_account(name)
    [pairing] = event.start()
    play_then_resign(pairing.match_id, pairing.black.owner)
    ratings = list(Rating.objects.order_by("pk").values())
    assert len(ratings) == 2

    event.post(f"results/{pairing.pk}/", result="black")
    assert event.points() == {pairing.black_name: 1, pairing.red_name: 0}
    assert event.entry(pairing.black_name).final_rank == 1
    for path in (event.url, f"{event.url}crosstable/", f"/games/{pairing.match_id}/"):
        assertContains(Client().get(path), "set by hand")
    assert list(Rating.objects.order_by("pk").values()) == ratings
    event.post(f"results/{pairing.pk}/", result="red")
    assert not event.json()["pairings"][0]["set_by_hand"]


@pytest.mark.parametrize(("result", "points"), [("red", [1, 0]), ("draw", [0.5, 0.5]), ("void", [0, 0])])
def test_a_stuck_game_is_ended_by_hand_without_a_rating(result, points):
    event = Event(rated="on")
    for name in ("ann", "bob"):
        event.join_account(name)
    [pairing] = event.start()
    play_moves(pairing.match_id, "11-15 23-19")
    event.post(f"results/{pairing.pk}/", result=result)
    data = event.json()
    [game] = data["pairings"]
    assert ([game["red_points"], game["black_points"]], game["set_by_hand"]) == (points, True)
    assert (store.load(pairing.match_id).status, data["status"]) == ("over", "finished")
    assert not Rating.objects.exists()


def test_an_organiser_cannot_call_off_their_own_rated_game():
    event = Event(rated="on")
    event.post("join/")
    event.join_account("ann")
    [pairing] = event.start()
    for response in (event.post(f"results/{pairing.pk}/", result="void"), event.manage("ann", "remove")):
        assertContains(response, "your own rated game", status_code=400)
    assert event.in_play()
    assert event.entry("ann").is_active


def miss_a_game(event, name, time=None):
    """Everyone else plays. With `time`, the limit for the first move passes."""
    event.start()
    pairing = event.entry(name).pairings().get(red_points=None)
    for other in event.in_play():
        if other != pairing:
            event.resign(other.red_name)
    opponent = pairing.entry_of(pairing.side_of(event.entry(name)).opponent)
    presence.connect(pairing.match_id, opponent.owner, f"socket{pairing.pk}")
    play_moves(pairing.match_id, "11-15" * (pairing.red == opponent))
    if time:
        time.pass_with_deadlines(3 * MINUTE)
    return pairing, pairing.side_of(opponent)


def test_an_overturned_forfeit_does_not_count_toward_being_dropped(time):
    event = Event("ann bob cy dee eve zed", rounds="4")
    first, _ = miss_a_game(event, "zed", time)
    event.post(f"results/{first.pk}/", result="draw")
    assert not next(one for one in event.json()["pairings"] if one["game"] == first.match_id)["forfeit"]
    miss_a_game(event, "zed", time)
    assert event.entry("zed").is_active
    third, winner = miss_a_game(event, "zed", time)
    assert event.entry("zed").status == "dropped"
    for ruling, status in ((winner.opponent, "active"), (winner, "dropped")):
        event.post(f"results/{third.pk}/", result=ruling)
        assert event.entry("zed").status == status


def test_a_no_show_that_is_ended_by_hand_counts_toward_being_dropped():
    event = Event("ann bob cy dee eve zed", rounds="4")
    pairing, winner = miss_a_game(event, "zed")
    event.post(f"results/{pairing.pk}/", result=winner)
    pairing, _ = miss_a_game(event, "zed")
    event.post(f"results/{pairing.pk}/", result="void")
    assert {entry.name: entry.forfeits for entry in event.tournament.entries.all() if entry.forfeits} == {
        "zed": 2
    }
    assert event.entry("zed").status == "dropped"


def test_a_game_ended_by_hand_is_a_forfeit_only_for_a_player_who_is_not_at_the_board():
    event = Event("ann bob cy dee", rounds="3")
    here, away = event.start()
    presence.connect(here.match_id, here.red.owner, "socket1")
    for pairing in (here, away):
        presence.connect(pairing.match_id, pairing.black.owner, f"socket2{pairing.pk}")
        form = event.client.get(f"{event.url}results/{pairing.pk}/")
        assert ("is not at the board" in form.text) == (pairing == away)
        event.post(f"results/{pairing.pk}/", result="black")
    assert [entry.name for entry in event.tournament.entries.filter(forfeits=1)] == [away.red_name]
    crosstable = event.client.get(f"{event.url}crosstable/").text
    assert (crosstable.count("0F*"), crosstable.count("0*")) == (1, 1)


def test_a_forgiven_forfeit_stays_forgiven(time):
    event = Event("ann bob cy dee eve zed", rounds="4")
    for _ in range(2):
        miss_a_game(event, "zed", time)
    event.manage("zed", "readmit")
    miss_a_game(event, "zed", time)
    assert (event.entry("zed").status, event.entry("zed").forfeits) == ("active", 1)


def test_the_pairing_knows_who_won_by_forfeit(time):
    event = Event("ann bob cy", rounds="2")
    game, bye = event.start()[0], event.tournament.pairings.get(black=None)
    miss_a_game(event, game.black_name, time)
    players = rounds.seeded(event.tournament, list(event.tournament.entries.all()))
    assert [players[one].won_by_forfeit for one in (game.red_id, game.black_id, bye.red_id)] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("ruling", ["own win", "draw", "void"])
def test_an_organiser_cannot_change_their_own_rated_loss_in_their_favour(ruling):
    event = Event(rated="on")
    event.post("join/")
    event.join_account("ann")
    [pairing] = event.start()
    play_then_resign(pairing.match_id, event.organiser)
    ruling = pairing.side_of(event.entry("olga")) if ruling == "own win" else ruling
    assertContains(event.post(f"results/{pairing.pk}/", result=ruling), "in your favour", status_code=400)
    assert event.points() == {"ann": 1, "olga": 0}


@pytest.mark.parametrize(("loser", "status"), [("olga", "active"), ("ann", "removed")])
def test_an_organiser_cannot_win_a_rated_tournament_by_removing_the_winner(loser, status):
    event = Event(rated="on")
    event.post("join/")
    event.join_account("ann")
    [pairing] = event.start()
    play_then_resign(pairing.match_id, event.entry(loser).owner)
    event.manage("ann", "remove")
    assert (event.entry("ann").status, event.entry(loser).final_rank) == (status, 2)


def test_an_organiser_can_give_up_their_own_rated_win_and_restore_it():
    event = Event(rated="on")
    event.post("join/")
    ann = event.join_account("ann")
    [pairing] = event.start()
    play_then_resign(pairing.match_id, ann)
    for ruling, points in (("draw", 0.5), (pairing.side_of(event.entry("olga")), 1)):
        event.post(f"results/{pairing.pk}/", result=ruling)
        assert event.points()["olga"] == points


def test_a_corrected_game_tells_its_players_the_new_result():
    event = Event("ann bob")
    [pairing] = event.start()
    play_then_resign(pairing.match_id, pairing.black.owner)
    event.post(f"results/{pairing.pk}/", result="black")
    assert state_for(pairing.red.owner, pairing.match_id)["correction"] == "black"
    assertContains(
        client_of(pairing.red.owner).get("/my-games/"), f"You lost against {pairing.black_name} (corrected)"
    )
    event.post(f"results/{pairing.pk}/", result="red")
    assert state_for(pairing.red.owner, pairing.match_id)["correction"] is None


def test_a_result_set_for_a_game_that_never_began_is_whole_in_the_json():
    event = Event("ann bob cy dee", format="round-robin")
    event.post("sit-out/", by="ann")
    event.play_round()
    event.post(f"results/{event.entry('ann').pairings().get().pk}/", result="draw")
    assert [one["red_points"] for one in event.json()["pairings"] if not one["game"]] == [0.5, 0.5]
