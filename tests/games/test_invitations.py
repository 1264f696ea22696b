import re
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.identity.visitors import Visitor
from games.engine import Side
from games.lobby import codes, invitations
from games.models import Invitation, Match
from games.play import deadlines, playing, store
from tests.support import cast
from tests.support.markup import hidden_fields
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    match = invitations.invite(cast.HOST, cast.options(ruleset="international"), Side.RED)
    Invitation.objects.update(code="047316")
    return match


def join(code, client=None, **extra):
    return (client or Client()).post("/join/", {"code": code}, **extra)


@pytest.mark.parametrize(
    "typed",
    [
        "047316",
        " 047 316 ",
        "047-316",
        "047\u2013316",
        "\u202a047\u00a0316\u202c",
        "\uff10\uff14\uff17\uff13\uff11\uff16",
        "http://192.0.2.1:8000/join/047316/",
        "Play checkers with me. The code is 047316. https://example.org/join/047316/?from=chat",
    ],
)
def test_a_code_is_read_as_people_type_it(match, typed):
    assert join(typed).url == match.get_absolute_url()
    assert store.load(match.id).seat[Side.BLACK].guest


def type_code(client, page, code):
    """As the form on that page sends it."""
    form = client.get(page).text.partition('action="/join/"')[2].partition("</form>")[0]
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return client.post("/join/", hidden | {"code": code}, follow=True)


@pytest.mark.parametrize("page", ["/", "/join/"])
def test_a_typed_code_shows_a_rated_games_terms_before_it_seats_the_player(client, page):
    match = invitations.invite(cast.account("ada"), cast.options(rated=True, clock="3+2"), Side.RED)
    terms = type_code(cast.sign_in(client, cast.account("bob")), page, match.invitation.code)
    for words in ("ada invites you", "Rated", "3+2"):
        assertContains(terms, words)
    assert store.load(match.id).status == "waiting"
    client.post("/join/", hidden_fields(terms))
    assert (store.load(match.id).status, store.load(match.id).rated) == ("playing", True)


def test_a_typed_code_joins_a_casual_game_at_once(match, client):
    type_code(client, "/join/", "047316")
    assert store.load(match.id).status == "playing"


def test_following_the_link_takes_no_seat(match, client):
    response = client.get("/join/047316/")
    for words in ("Black", "International, flying kings", "Join game"):
        assertContains(response, words)
    assert store.load(match.id).status == "waiting"


@pytest.mark.parametrize(
    ("typed", "answer"), [("111111", "No game has that code"), ("12345", "six digits"), ("", "Enter the six")]
)
def test_a_wrong_code(match, typed, answer):
    assertContains(join(typed), answer, status_code=400)


def test_a_code_is_good_once_but_leads_its_user_back(match, client):
    join("047316", client)
    assertContains(join("047316"), "already been used", status_code=400)
    assert join("047316", client).url == match.get_absolute_url()


def test_an_expired_code(match):
    assert match.invitation.expires_at == match.created_at + timedelta(hours=24) == match.deadline
    Invitation.objects.update(expires_at=timezone.now())
    assertContains(join("047316"), "expired", status_code=400)
    Match.objects.update(created_at=match.created_at - timedelta(hours=24), deadline=timezone.now())
    deadlines.enforce(*deadlines.due())
    assert store.load(match.id).reason == "aborted"
    assertContains(join("047316"), "expired", status_code=400)


def test_a_cancelled_code(match):
    playing.abort(match.id, cast.HOST)
    assertContains(join("047316"), "cancelled", status_code=400)


def test_ones_own_code(client):
    client.post("/games/new/", {"mode": "friend"})
    assertContains(join(Invitation.objects.get().code, client), "your own code", status_code=400)


def test_open_codes_are_unique_and_closed_ones_are_reused(match, monkeypatch):
    draws = iter([47316, 5, 47316])
    monkeypatch.setattr(codes.secrets, "randbelow", lambda _: next(draws))
    assert invitations.invite(cast.FRIEND, cast.options(), Side.RED).invitation.code == "000005"
    join("047316")
    reused = invitations.invite(cast.FRIEND, cast.options(), Side.RED)
    assert invitations.find("047316") == reused


@pytest.mark.django_db(transaction=True)
def test_of_people_joining_at_once_one_gets_the_seat(match):
    answers = at_once(*(partial(invitations.join, match.id, Visitor(guest=f"g{n}")) for n in range(6)))
    assert answers.count("used_code") == 5
    winner = next(n for n, answer in enumerate(answers) if answer != "used_code")
    assert store.load(match.id).seat[Side.BLACK].guest == f"g{winner}"


def browser():
    client = Client()
    client.get("/join/")
    return client


@pytest.mark.slow
@pytest.mark.one_database
def test_a_guesser_is_stopped_and_the_rest_of_the_class_is_not(match):
    guesser = browser()
    assert [join("111111", guesser).status_code for _ in range(300)] == [400] * 10 + [429] * 290
    assert guesser.get("/join/047316/").status_code == 429
    for pupil in (browser() for _ in range(30)):
        assert {join("222222", pupil).status_code for _ in range(5)} == {400}
    assert join("047316", browser()).status_code == 302


@pytest.mark.slow
@pytest.mark.one_database
def test_dropping_cookies_does_not_escape_the_limit(match):
    answers = [Client(REMOTE_ADDR=f"2001:db8::{n:x}").get("/join/111111/").status_code for n in range(401)]
    assert answers == [404] * 400 + [429]
    assert join("047316", REMOTE_ADDR="192.0.2.7").status_code == 302
