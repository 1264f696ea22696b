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


def test_the_plain_name_is_kept_in_step_while_it_is_free(key):
    client = Client()
    client.post("/games/new/")
    assert sign_in(client) == client.cookies["sessionid"].value
    client.post("/accounts/logout/")
    assert [client.cookies[name]["max-age"] for name in (OWN, "sessionid")] == [0, 0]


def test_signing_out_under_the_earlier_name_ends_the_session(key):
    browser(sessionid=key).post("/accounts/logout/")
    assert who(browser(sessionid=key)) == ""
