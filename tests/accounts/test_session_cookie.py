import pytest
from django.conf import settings
from django.test import Client

from accounts.identity.socket_auth import SocketAuth
from tests.support import cast

pytestmark = pytest.mark.django_db
OWN = settings.SESSION_COOKIE_NAME


def browser(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def sign_in(client):
    client.post("/accounts/login/", {"login": "ada", "password": cast.PASSWORD})
    return client.cookies[OWN].value


def who(client):
    return client.get("/").context["user"].username


@pytest.fixture
def key():
    cast.account("ada")
    return sign_in(Client())


@pytest.mark.parametrize("name", ["sessionid", "sessionid_0123abcd"])
def test_a_session_under_an_earlier_name_goes_on_and_is_renamed(key, name):
    client = browser(**{name: key, "sessionid_ffffffff": "anothersites"})
    assert who(client) == "ada"
    assert SocketAuth.from_scope({"cookies": {name: key}}).visitor.user_id
    renamed = client.cookies[OWN]
    assert (renamed["httponly"], renamed["max-age"]) == (True, settings.SESSION_COOKIE_AGE)
    client.cookies[name] = "anothersites"
    assert who(client) == "ada"


def test_another_sites_cookie_is_left_alone(key):
    client = browser(sessionid="anothersites")
    assert who(client) == ""
    assert OWN not in client.cookies
    sign_in(client)
    client.post("/accounts/logout/")
    assert (who(client), client.cookies["sessionid"].value) == ("", "anothersites")


def test_a_guest_of_the_first_release_keeps_their_games(client):
    game = client.post("/games/new/").url
    returning = browser(sessionid=client.cookies[OWN].value)
    assert returning.get(game).context["state"]["you"] == ["red"]
    assert returning.cookies[OWN].value == client.cookies[OWN].value


def test_the_plain_name_is_never_set(key):
    client = Client()
    client.post("/games/new/")
    sign_in(client)
    client.post("/accounts/logout/")
    assert (client.cookies[OWN]["max-age"], "sessionid" in client.cookies) == (0, False)


def test_a_plain_cookie_that_is_no_longer_in_step_signs_nobody_in_or_out(key):
    client = browser(sessionid=key, **{OWN: key})
    client.post("/accounts/logout/")
    del client.cookies[OWN]
    assert who(client) == ""
    sign_in(client)
    assert (who(client), client.cookies["sessionid"].value) == ("ada", key)


def test_a_key_is_not_taken_over_before_it_has_been_found():
    assert OWN not in browser(sessionid="anothersites").get("/robots.txt").cookies


def test_signing_out_under_the_earlier_name_ends_the_session(key):
    browser(sessionid=key).post("/accounts/logout/")
    assert who(browser(sessionid=key)) == ""
