"""A tournament ends when it said it would, and with the right places."""

import csv
import io
import random

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.lobby import codes
from games.models import PageCode
from games.tournaments.overview import Overview
from games.tournaments.services import entries, ownership
from tests.support.cast import play_moves
from tests.support.events import Event, run_pause_job

pytestmark = pytest.mark.django_db


def places(event):
    return [(row["name"], row["rank"], row["points"]) for row in event.json()["standings"]]


def podium(event):
    return [row.entry.name for row in Overview(event.tournament).podium]


def csv_rows(event):
    text = Client().get(f"{event.url}standings.csv").content.decode("utf-8-sig")
    return {row["Name"]: row for row in csv.DictReader(io.StringIO(text))}


def left_with_two_who_have_met(**form):
    event = Event("ann bob cy dee", **form)
    [_, second] = event.start()
    event.play_round()
    for entry in (second.red, second.black):
        entries.withdraw(entry)
    return event


def press_start(event):
    return event.client.post(f"{event.url}next-round/", follow=True)


def test_an_organiser_who_asks_for_too_many_rounds_is_told_before_and_at_the_start():
    event = Event("ann bob cy dee", rounds="9")
    assertContains(event.client.get(event.url), "It will have 3 rounds, <strong>not the 9")
    assertContains(press_start(event), "You asked for 9 rounds")
    assert event.json()["rounds"] == 3


@pytest.mark.parametrize("players", ["a b c d e", "a b c d e f"])
def test_a_swiss_can_go_on_until_everyone_has_met(players):
    random.seed(1)  # With this lot, pairing round by round runs out of legal rounds.
    event = Event(players, rounds="5")
    for _ in range(5):
        event.play_round()
    data = event.json()
    assert (data["status"], data["round"]) == ("finished", 5)
    assert len({frozenset((one["red"], one["black"])) for one in data["pairings"]}) == 15


def test_with_no_legal_round_the_organiser_can_wait_or_allow_a_repeat():
    event = left_with_two_who_have_met()
    met = event.paired()
    choices = press_start(event)
    for words in (
        "meet the same opponent again",
        "Allow a repeat",
        "Wait for players",
        "Finish the tournament",
    ):
        assertContains(choices, words)
    assert (event.tournament.status, event.tournament.round) == ("playing", 1)
    event.post("next-round/", force="")
    assert event.tournament.round == 2
    assert event.paired() < met


def test_only_a_round_that_waits_is_said_to():
    event = Event("ann bob cy dee", pause="30")
    event.start()
    assertNotContains(event.client.post(f"{event.url}hold/", follow=True), "waits until you start it")
    event.play_round()
    assertContains(event.client.post(f"{event.url}hold/", follow=True), "Round 2 waits until you start it")


def test_waiting_lets_a_latecomer_save_the_round():
    event = left_with_two_who_have_met()
    press_start(event)
    event.join("eve")
    assert event.client.get(f"{event.url}no-round/").url == event.url
    press_start(event)
    assert event.tournament.round == 2


@pytest.mark.parametrize("kind", ["swiss", "round-robin"])
def test_starting_a_round_never_finishes_the_tournament(kind):
    event = left_with_two_who_have_met(format=kind)
    entries.withdraw(event.tournament.entries.filter(status="active").first())
    choices = press_start(event)
    assertContains(choices, "Fewer than two players are left")
    assertNotContains(choices, 'name="force"')
    assertContains(event.client.get(f"{event.url}end/"), "Yes, finish")
    assert event.tournament.status == "playing"


def test_a_tournament_that_runs_by_itself_repeats_a_pairing(time):
    event = left_with_two_who_have_met(pause="30")
    time.pass_while_up(30)
    run_pause_job()
    assert (event.tournament.round, len(event.in_play())) == (2, 1)


@pytest.mark.parametrize("sitting_out", range(5))
def test_without_its_organiser_a_tournament_reaches_its_end_whoever_sits_out(time, sitting_out):
    event = Event("ann bob cy dee")
    event.play_round()
    ownership.close_account(event.organiser)
    for number in (2, 3):
        for entry in event.tournament.entries.order_by("pk")[:sitting_out]:
            entries.set_sitting_out(entry, sits_out=True)
        time.pass_while_up(ownership.UNATTENDED_PAUSE)
        run_pause_job()
        assert event.tournament.round == number
        for pairing in event.in_play():
            event.resign(pairing.red_name)
    assertContains(Client().get(event.url), "Final standings")


def test_a_tournament_that_runs_by_itself_finishes_when_one_player_is_left(time):
    event = left_with_two_who_have_met(pause="30")
    entries.withdraw(event.tournament.entries.filter(status="active").first())
    time.pass_while_up(30)
    run_pause_job()
    assertContains(Client().get(event.url), "Fewer than two players were left.")


@pytest.mark.parametrize("is_code_gone", [False, True])
def test_a_finished_swiss_can_be_given_another_round(is_code_gone):
    event = Event("ann bob cy dee", rounds="1")
    event.play_round()
    if is_code_gone:
        PageCode.objects.all().delete()
    assertContains(event.client.get(f"{event.url}add-round/"), "Yes, add a round")
    for _ in range(2):
        event.post("add-round/")
    assert (event.tournament.status, event.tournament.rounds, event.entry("ann").final_rank) == (
        "playing",
        2,
        None,
    )
    assert (codes.page_of(event.tournament.code), PageCode.objects.get().expires_at) == (event.url, None)
    event.play_round()
    assert (event.tournament.status, places(event)[0]) == ("finished", ("ann", 1, 2))


def test_a_finished_round_robin_cannot():
    event = Event("ann bob", format="round-robin")
    event.play_round()
    assertContains(event.client.post(f"{event.url}add-round/", follow=True), "Only a Swiss")


@pytest.mark.parametrize(("rounds_played", "total"), [(2, 10), (3, 15)])
def test_the_games_of_one_who_leaves_a_round_robin_count_if_half_were_played(rounds_played, total):
    event = Event("ann bob cy dee eve fay", format="round-robin")
    for number in range(5):
        if number == rounds_played:
            event.post("withdraw/", by="ann")
        event.play_round()
    assert sum(event.points().values()) == total


def test_annulled_games_are_marked_wherever_they_show():
    event = Event("ann bob cy dee", format="round-robin")
    event.play_round()
    event.post("withdraw/", by="ann")
    event.play_round()
    opponent = next(one for one in event.entry("ann").pairings() if one.round == 2)
    name = opponent.name_of(opponent.side_of(event.entry("ann")).opponent)
    assertContains(event.page(name), "ann has left, so this round does not count for you")
    assertContains(event.page(name), "<small>not counted</small>", count=1)
    event.play_round()
    assert places(event) == [("bob", 1, 2), ("cy", 2, 1), ("dee", 3, 0), ("ann", 4, 0)]
    assertContains(event.page("ann"), "they count for nobody")
    assertContains(Client().get(f"{event.url}crosstable/"), "<s>", count=6)
    row = csv_rows(event)["ann"]
    assert row["Status"] == "Withdrawn, games not counted"
    assert row["Round 1"].endswith("(not counted)")


@pytest.mark.parametrize("is_finished", [False, True])
def test_a_removed_player_comes_last_and_is_not_on_the_podium(is_finished):
    event = Event("ann bob cy", rounds="3")
    for _ in range(2 + is_finished):
        event.play_round()
    event.manage("ann", "remove")
    event.post("end/")
    assert (podium(event), places(event)[-1][:2]) == (["bob", "cy"], ("ann", 3))
    assertContains(event.page("ann"), "The organiser has removed you.")


def test_the_csv_has_no_loser_in_a_void_game_and_marks_who_withdrew():
    event = Event("ann bob cy dee")
    [pairing, _] = event.start()
    play_moves(pairing.match_id, "11-15 23-19")
    event.post(f"results/{pairing.pk}/", result="void")
    event.post("withdraw/", by=pairing.red_name)
    red, black = (csv_rows(event)[name] for name in (pairing.red_name, pairing.black_name))
    assert red["Round 1"] == f"No result against {pairing.black_name} (set by hand)"
    assert (red["Status"], black["Status"]) == ("Withdrawn", "")
