"""Following, presence, the search for a name, and the page of games in play."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.blocking import blocks
from accounts.following import follows
from accounts.models import Follow, User
from games.lobby import in_play, online, presence
from games.models import Online
from games.play import playing
from games.upkeep import heartbeat
from tests.support import cast
from tests.support.cast import FRIEND, HOST
from tests.support.events import Event

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client):
    visitor = cast.account("ada")
    cast.sign_in(client, visitor)
    return visitor


@pytest.fixture
def bob(client, ada):
    """Ada follows him."""
    visitor = cast.account("bob")
    client.post("/players/bob/follow/")
    return visitor


def shown(client):
    """Each followed player's name and state, and the label of their button."""
    row = r"<bdi>(\w+)</bdi></a>\s*<small[^>]*>([\w ]+)</small>.*?class=\"button[^>]*>([^<]*)"
    return re.findall(row, client.get("/players/").text, re.DOTALL)


def test_a_followed_player_is_away_online_or_playing(client, bob):
    assert shown(client) == [("bob", "Away", "Challenge")]
    online.store({bob.user_id})
    assert shown(client) == [("bob", "Online", "Challenge · 5+3")]
    presence.connect(cast.paired_game(bob), bob, "socket")
    assert shown(client) == [("bob", "Playing", "Watch")]
    client.post("/players/bob/follow/", {"undo": ""})
    assert shown(client) == []


def test_a_friends_game_by_code_is_not_given_away(client, bob):
    game = cast.friend_game(bob)
    presence.connect(game, bob, "socket")
    assert shown(client) == [("bob", "In a private game", "Challenge")]
    assertNotContains(client.get("/players/"), game)


@pytest.mark.parametrize("how", ["hides", "blocks"])
def test_someone_who_hides_or_has_blocked_seems_away_everywhere(client, ada, bob, how):
    game = cast.paired_game(bob)
    presence.connect(game, bob, "socket")
    online.store({bob.user_id})
    for path in ("/players/", "/players/bob/", "/watch/"):
        assertContains(client.get(path), game)
    if how == "hides":
        cast.sign_in(type(client)(), bob).post("/accounts/presence/", {"hides_presence": "on"})
    else:
        blocks.block(bob, ada)
    assert shown(client) == [("bob", "Away", "Challenge")]
    for path in ("/players/", "/players/bob/", "/watch/"):
        assertNotContains(client.get(path), game)


def test_blocking_unfollows_and_nobody_follows_themselves_or_too_many(client, ada, bob, monkeypatch):
    def follow(name):
        return client.post(f"/players/{name}/follow/", follow=True)

    monkeypatch.setattr(follows, "MOST_FOLLOWED", 1)
    cast.account("cyd")
    assertContains(follow("cyd"), "at most 1 players")
    assertContains(follow("ada"), "cannot follow yourself")
    blocks.block(ada, bob)
    assertContains(follow("bob"), "Unblock them first")
    assert not Follow.objects.exists()


def test_those_of_a_server_that_has_died_go_offline(bob, time):
    heartbeat.Heartbeat.objects.create(server="other", at=time.now)
    Online.objects.create(user_id=bob.user_id, server="other")
    online.store(set())
    assert Online.objects.exists()
    time.pass_while_up(10)
    online.store(set())
    assert not Online.objects.exists()


def test_a_name_is_found_by_its_start_in_any_case(client):
    for name in ("Émile", "émilie", "Emma", "émigré"):
        cast.account(name)
    User.objects.filter(username="émigré").update(is_active=False)
    assert re.findall(r"<bdi>(\w+)", client.get("/players/", {"name": " @ÉMI "}).text) == ["Émile", "émilie"]
    assertContains(client.get("/players/", {"name": "<b>"}), "begins with “&lt;b&gt;”")


def test_games_in_play_are_those_of_strangers_and_listed_tournaments(ada, bob):
    for rated in (False, True):
        cast.friend_game(ada, bob, rated=rated)
    cast.ai_game(), playing.resign(cast.paired_game(), HOST)
    slow, live = cast.paired_game(clock="3d"), cast.paired_game()
    events = [Event("ann ben", **form) for form in ({"listed": "on"}, {})]
    for event in events:
        event.start()
    listed = events[0].tournament.pairings.get().match_id
    assert [match.id for match in in_play.shown_to(FRIEND)] == [listed, live, slow]
