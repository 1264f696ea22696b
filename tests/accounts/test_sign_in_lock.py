import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from accounts.identity import emails
from accounts.models import User
from tests.support import cast

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def ada():
    user = User.objects.create_superuser("Ada", password=cast.PASSWORD)
    emails.replace_address(user, "ada@example.org")
    return user


def attempt(login, password="a guess", host="127.0.0.1", path="/accounts/login/"):
    return Client().post(
        path, {"login": login, "username": login, "password": password}, headers={"host": host}
    )


def test_an_account_has_five_guesses_under_any_name_and_host():
    guesses = [
        attempt("Ada"),
        attempt(" ADA ", host="127.0.0.1:1"),
        attempt("ada@example.org", host="localhost"),
        attempt("ADA@example.org", host="127.0.0.1:2"),
        attempt("ada", path="/admin/login/"),
    ]
    assert [guess.status_code for guess in guesses] == [200] * 5
    for path in ("/accounts/login/", "/admin/login/"):
        assertContains(attempt("ada", cast.PASSWORD, "127.0.0.1:3", path), "locked", status_code=429)
    cast.account("bob")
    assert attempt("bob", cast.PASSWORD).status_code == 302


def test_a_name_that_nobody_has_locks_in_the_same_way():
    assert [attempt("nobody", host=f"127.0.0.1:{n}").status_code for n in range(6)] == [200] * 5 + [429]


def test_only_staff_get_into_the_admin():
    cast.account("bob")
    answers = [attempt(name, cast.PASSWORD, path="/admin/login/").status_code for name in ("ada", "bob")]
    assert answers == [302, 200]


def test_a_new_cookie_gives_a_signed_in_browser_no_more_guesses(client, ada):
    client.force_login(ada)
    answers = []
    for number in range(6):
        client.cookies["csrftoken"] = f"{number}" * 32
        answers.append(client.post("/accounts/delete/", {"password": "a guess"}).status_code)
    assert answers == [400] * 5 + [429]
