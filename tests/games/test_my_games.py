import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from games import commands
from games.commands import Command
from games.lobby import invitations, presence
from games.news import notices
from games.play import setup
from games.play.policy import Action
from games.views import my_games
from tests.support import cast
from tests.support.cast import FRIEND
from tests.support.events import client_of
from tests.support.markup import Page
from tests.support.time_travel import DAY, HOUR

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client):
    visitor = cast.account("ada")
    cast.sign_in(client, visitor)
    return visitor


def count(client):
    return cast.badge_of(client)["count"]


def test_own_turns_come_first_and_the_soonest_deadline_first(time, client, ada):
    theirs = cast.friend_game(FRIEND, ada, clock="1d")
    later, sooner = (cast.friend_game(ada, clock=clock) for clock in ("7d", "3d"))
    against_ai, untimed = cast.ai_game(ada), cast.friend_game(ada)
    received = cast.challenge(FRIEND, ada, clock="3d")
    sent = cast.challenge(ada, cast.account("bob"))
    over = commands.execute(cast.friend_game(ada), ada, Command(Action.RESIGN)).id
    time.pass_while_up(20 * HOUR)
    page = client.get("/my-games/")
    listed = re.findall(r'class="row-link" href="/games/(\w+)/"', page.text)
    assert listed == [sooner, later, untimed, against_ai, received, theirs, sent, over]
    assert Page(page).values("class", "svg").count("small-board") == 7
    assertContains(page, "2 days 4 hours left")
    assert count(client) == 4


def test_the_next_game_is_the_most_urgent_that_waits(client, ada):
    later, sooner = (cast.friend_game(ada, clock=clock) for clock in ("7d", "3d"))
    for waiting, match_id in enumerate((sooner, later)):
        assertContains(client.get("/rules/"), f'<span class="badge"><span>{2 - waiting}</span>')
        assert cast.badge_of(client)["turns"] == [sooner, later][waiting:]
        cast.play_moves(match_id, "11-15")
    assert (cast.badge_of(client)["turns"], count(client)) == ([], 0)


def test_a_result_waits_until_it_is_seen_and_again_for_an_offer(time, client, ada):
    match_id = cast.play_moves(cast.friend_game(ada, clock="1d"), "11-15 23-19").id
    time.pass_with_deadlines(DAY)
    assert count(client) == 1
    assertContains(client.get("/my-games/"), "You lost against a guest. Your time for a move ran out.")
    assert client.get("/my-games/result/", follow=True).redirect_chain == [(f"/games/{match_id}/", 302)]
    assert count(client) == 0
    commands.execute(match_id, FRIEND, Command(Action.REMATCH, "offer"))
    presence.connect(match_id, ada, "socket")
    assertContains(client.get("/my-games/"), "They ask for another game.")
    commands.execute(match_id, ada, Command(Action.REMATCH, "decline"))
    assert count(client) == 0


def test_a_live_game_calls_its_player_back_from_any_other_page(time, client, ada):
    bob = cast.account("bob")
    url = invitations.join(cast.challenge(ada, bob, clock="3+2"), bob).get_absolute_url()
    assertContains(client.get("/rules/"), f'href="{url}"><span>Your move</span><span> against bob')
    assertNotContains(client.get(url), "<span>Your move")
    time.pass_while_up(HOUR)
    assertNotContains(client.get("/rules/"), url)


def test_only_the_latest_unseen_results_are_kept(time, client, ada, monkeypatch):
    monkeypatch.setattr(notices, "MOST_UNSEEN_RESULTS", 2)
    for _ in range(3):
        time.pass_while_up(1)
        latest = commands.execute(cast.friend_game(ada, clock="1d"), FRIEND, Command(Action.RESIGN))
    assert count(client) == 2
    client.get(latest.get_absolute_url())
    assert count(client) == 1


def test_an_empty_list_says_how_to_fill_it_and_stores_nothing(client):
    page = client.get("/my-games/")
    assertContains(page, "Invite a friend")
    assertNotContains(page, 'id="badge"')
    assert not page.cookies


def test_more_games_cost_no_more_queries(client, ada):
    def queries():
        cast.challenge(FRIEND, ada)
        cast.friend_game(ada, clock="3d")
        with CaptureQueriesContext(connection) as made:
            client.get("/my-games/")
        return len(made)

    client.get("/my-games/")
    assert queries() == queries() == queries()


def finished_on(page):
    return re.findall(r'class="row-link" href="/games/(\w+)/"', page.text.partition('id="finished"')[2])


@pytest.mark.parametrize("is_guest", [True, False])
def test_finished_games_of_every_kind_are_listed_once_and_the_latest_first(time, is_guest):
    player = cast.HOST if is_guest else cast.account("ada")
    for_two = setup.start_on_screen(player, cast.options()).id
    games = [cast.friend_game(player, clock="3d"), for_two, cast.ai_game(player), cast.paired_game(player)]
    called_off, _ = cast.friend_game(player), cast.friend_game(player)
    commands.execute(called_off, player, Command(Action.ABORT))
    cast.play_then_resign(cast.friend_game(FRIEND, cast.STRANGER), FRIEND, turns=2)
    for match_id in reversed(games):
        time.pass_while_up(1)
        cast.play_then_resign(match_id, player, turns=2)
    page = client_of(player).get("/my-games/")
    assert finished_on(page) == games
    assertContains(page, "Two players, one screen: Black won")
    assertContains(page, "<strong>You lost against a guest", count=2)
    assert ("Only this browser" in page.text) == is_guest


def test_finished_games_are_paged_at_a_fixed_number_of_queries(client, ada, monkeypatch):
    monkeypatch.setattr(my_games, "FINISHED_A_PAGE", 3)
    games = [cast.play_then_resign(cast.ai_game(ada), ada, turns=2).id for _ in range(4)]
    client.get("/my-games/")
    with CaptureQueriesContext(connection) as first:
        assert finished_on(client.get("/my-games/")) == games[:0:-1]
    count_of_first = len(first)
    with CaptureQueriesContext(connection) as second:
        assert finished_on(client.get("/my-games/?page=2")) == games[:1]
    assert len(second) == count_of_first
