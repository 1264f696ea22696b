import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games import commands
from games.commands import Command
from games.errors import RefusedError
from games.lobby import challenges
from games.models import Match
from games.play import store
from games.play.policy import Action
from tests.support import cast
from tests.support.time_travel import DAY

pytestmark = pytest.mark.django_db


class Player:
    def __init__(self, name, rating=None):
        self.visitor = cast.account(name, rating)
        self.http = cast.sign_in(Client(), self.visitor)

    def challenge(self, name, **fields):
        return self.http.post("/games/new/", {"mode": "friend", "opponent": name, **fields})

    def answer(self, url, answer):
        return self.http.post(f"{url}answer/", {"answer": answer}, follow=True)


@pytest.fixture
def ada():
    return Player("ada", 1600)


@pytest.fixture
def bob():
    return Player("bob", 1500)


@pytest.mark.parametrize("typed", ["bob", " BOB ", "@bob"])
def test_a_challenge_shows_on_any_page_until_it_is_accepted(ada, bob, typed):
    url = ada.challenge(typed, clock="3d", rated="on", color="black").url
    for path in ("/rules/", "/", "/my-games/"):
        assertContains(bob.http.get(path), f'href="{url}"')
    assertContains(bob.http.get(url), "3 days a move")
    for _ in range(2):
        assert bob.answer(url, "accept").redirect_chain == [(url, 302)]
    state = cast.state_for(bob.visitor, Match.objects.get().id)
    assert (state["status"], state["you"], state["rated"], state["challenge"]) == (
        "playing",
        ["red"],
        True,
        None,
    )
    assertNotContains(bob.http.get("/rules/"), url)


def test_only_that_account_can_accept_even_with_the_code(ada, bob, client):
    url, match = ada.challenge("bob").url, Match.objects.get()
    for stranger in (client, Player("eve").http):
        assertContains(stranger.get(url), "Only they can accept it")
        assertContains(
            stranger.post("/join/", {"code": match.invitation.code}), "one player", status_code=400
        )
        for answer in ("accept", "decline", "block"):
            response = stranger.post(f"{url}answer/", {"answer": answer}, follow=True)
            assertContains(response, "not a challenge to you")
    assertContains(ada.answer(url, "accept"), "not a challenge to you")
    assert bob.http.post("/join/", {"code": match.invitation.code}).url == url


def test_the_challenger_hears_that_it_was_declined(ada, bob):
    url = ada.challenge("bob").url
    bob.answer(url, "decline")
    assertContains(ada.http.get("/my-games/"), "Your challenge to bob was declined")
    assert cast.state_for(ada.visitor, Match.objects.get().id)["challenge"] == {
        "opponent": "bob",
        "declined": True,
    }
    assertContains(bob.answer(url, "accept"), "That challenge was declined")


def test_it_can_be_withdrawn(ada, bob):
    url = ada.challenge("bob").url
    commands.execute(Match.objects.get(), ada.visitor, Command(Action.ABORT))
    assert [cast.badge_of(player.http)["count"] for player in (ada, bob)] == [0, 0]
    assertContains(bob.answer(url, "accept"), "was withdrawn")


@pytest.mark.parametrize(("clock", "days"), [("", 1), ("5+3", 1), ("1d", 7)])
def test_it_expires(time, ada, bob, clock, days):
    url = ada.challenge("bob", clock=clock).url
    time.pass_with_deadlines(days * DAY - 1)
    assertContains(bob.http.get("/rules/"), url)
    time.pass_while_up(1)
    assertContains(bob.answer(url, "accept"), "has expired")
    time.pass_with_deadlines(0)
    assertNotContains(bob.http.get("/rules/"), url)
    assertContains(ada.http.get("/"), "Your challenge to bob has expired")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"opponent": "<nobody>"}, "No player is named “&lt;nobody&gt;”"),
        ({"opponent": "gone"}, "No player is named"),
        ({"opponent": "Ada"}, "cannot challenge yourself"),
        ({"mode": "screen"}, "mode must be friend"),
    ],
)
def test_a_bad_challenge_gets_a_plain_answer(ada, bob, fields, cause):
    User.objects.create(username="gone", is_active=False)
    response = ada.http.post("/games/new/", {"mode": "friend", "opponent": "bob"} | fields)
    assertContains(response, cause, status_code=400)
    assert not Match.objects.exists()


def test_refusing_one_player_declines_their_challenges_and_can_be_undone(ada, bob):
    url, _, other = ada.challenge("bob").url, ada.challenge("bob"), Player("eve").challenge("bob").url
    bob.answer(url, "block")
    assert [match.get_absolute_url() for match in challenges.received_by(bob.visitor)] == [other]
    assertContains(ada.challenge("bob"), "is not taking challenges", status_code=400)
    [block] = bob.http.get("/blocked/").context["blocks"]
    assert bob.http.get("/accounts/export/").getvalue().count(b'"ada"') == 1
    bob.http.post("/blocked/", {"unblock": block.pk})
    assert ada.challenge("bob").status_code == 302


def test_refusing_guests_or_everyone(ada, bob, client):
    challenge = {"mode": "friend", "opponent": "bob"}
    bob.answer(client.post("/games/new/", challenge).url, "block")
    assertContains(client.post("/games/new/", challenge), "no challenges from guests", status_code=400)
    assert ada.challenge("bob").status_code == 302
    bob.http.post("/accounts/challenges/", {"challenges_from": "nobody"})
    assert not challenges.received_by(bob.visitor).exists()
    assertContains(ada.challenge("bob"), "is not taking challenges", status_code=400)
    for path in ("/players/bob/", "/leaderboard/"):
        assertNotContains(ada.http.get(path), "opponent=bob")


def test_the_limits(ada, bob, monkeypatch):
    assert [ada.challenge("bob").status_code for _ in range(4)] == [302, 302, 302, 429]
    monkeypatch.setattr(challenges, "MOST_RECEIVED", 3)
    with pytest.raises(RefusedError, match="too many challenges to answer"):
        cast.challenge(cast.HOST, bob.visitor)
    names = [User.objects.create(username=f"p{number}").username for number in range(12)]
    *allowed, refused = [ada.challenge(name) for name in names]
    assert {response.status_code for response in allowed} == {302}
    assertContains(refused, "sent too many challenges", status_code=429)


@pytest.mark.parametrize("leaver", ["ada", "bob"])
def test_deleting_either_account_closes_the_challenge(ada, bob, leaver, settings):
    settings.MAIL_IS_SET_UP = True
    match_id = cast.challenge(ada.visitor, bob.visitor, clock="3d")
    playing = cast.friend_game(ada.visitor, bob.visitor, clock="3d")
    User.objects.get(username=leaver).delete()
    assert {store.load(match_id).status, store.load(playing).status} == {"over"}
    stayer = bob if leaver == "ada" else ada
    assertContains(stayer.http.get("/my-games/"), "an anonymous player")


def test_profiles_and_the_leaderboard_open_the_panel(ada, bob):
    for path in ("/players/bob/", "/leaderboard/"):
        page = ada.http.get(path)
        assertContains(page, "/?opponent=bob")
        assertNotContains(page, "opponent=ada")
    assertContains(ada.http.get("/?opponent=bob"), '<input type="hidden" name="opponent" value="bob">')
    assertContains(ada.http.get("/?opponent=nobody"), "No player is named")


def test_a_profile_has_the_viewers_score_and_only_rated_games_in_progress(ada, bob, client):
    for loser in (bob, bob, ada):
        cast.play_then_resign(cast.friend_game(ada.visitor, bob.visitor), loser.visitor, turns=2)
    cast.play_then_resign(cast.friend_game(ada.visitor), ada.visitor, turns=2)
    assert ada.http.get("/players/bob/").context["score"] == {"win": 2, "loss": 1}
    rated, casual = (cast.friend_game(ada.visitor, bob.visitor, rated=stakes) for stakes in (True, False))
    waiting = cast.challenge(bob.visitor, ada.visitor, rated=True)
    page = client.get("/players/bob/")
    assertContains(page, rated)
    for hidden in (casual, waiting, "You against them"):
        assertNotContains(page, hidden)
