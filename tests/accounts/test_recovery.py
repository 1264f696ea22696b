import re

import pytest
from django.core.cache import cache
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from tests.accounts.test_signing_in import sign_up, signs_in
from tests.support.cast import PASSWORD
from tests.support.markup import Page

pytestmark = pytest.mark.django_db

NEW = {"password1": "double-corner-9", "password2": "double-corner-9"}


@pytest.fixture(autouse=True)
def _player_with_mail(settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    sign_up(Client(), email="a@example.org")


def reset_link(email, mailoutbox):
    mailoutbox.clear()
    Client().post("/accounts/password/reset/", {"email": email})
    found = re.search(r"/accounts/password/reset/key/\S+", "".join(mail.body for mail in mailoutbox))
    return found and found[0]


@pytest.mark.parametrize("login", ["Player_A", "a@example.org"])
def test_a_reset_lifts_the_lock_and_signs_in(client, mailoutbox, login):
    for _ in range(5):
        signs_in(login, "a guess")
    locked = client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    assertContains(locked, "locked for up to 5 minutes. Resetting your password", status_code=429)
    page = client.post(client.get(reset_link("a@example.org", mailoutbox)).url, NEW, follow=True)
    assert page.context["user"].username == "player_a"
    assert signs_in(login, "double-corner-9")


def test_the_lock_offers_no_reset_without_mail(client, settings):
    settings.MAIL_IS_SET_UP = False
    *_, locked = (client.post("/accounts/login/", {"login": "player_a", "password": "no"}) for _ in range(6))
    assertContains(locked, "locked for up to 5 minutes.", status_code=429)
    assertNotContains(locked, "Resetting", status_code=429)


@pytest.mark.parametrize(
    ("path", "action"), [("/accounts/delete/", "go"), ("/accounts/email/", "action_remove")]
)
def test_a_lock_on_password_guesses_says_how_long_it_lasts(client, path, action):
    client.force_login(User.objects.get())
    client.get(path)
    *_, last = (client.post(path, {"password": "a guess", action: ""}) for _ in range(6))
    assertContains(last, "try again in 5\N{NO-BREAK SPACE}minutes", status_code=429)


@pytest.mark.parametrize("new", ["B@example.org", ""])
def test_an_address_replaced_by_staff_gets_no_link(admin_client, client, mailoutbox, new):
    earlier = reset_link("a@example.org", mailoutbox)
    player = User.objects.get(username="player_a")
    form = {"username": "player_a", "email": new, "is_active": "on"}
    assert admin_client.post(f"/admin/accounts/user/{player.pk}/change/", form).status_code == 302
    assert (reset_link("a@example.org", mailoutbox), signs_in("a@example.org")) == (None, False)
    assertContains(client.get(earlier), "no longer works")
    assert bool(reset_link("b@example.org", mailoutbox)) == bool(new)


def test_staff_cannot_give_one_address_to_two_accounts(admin_client, admin_user):
    form = {"username": admin_user.username, "email": "A@example.org"}
    assertContains(
        admin_client.post(f"/admin/accounts/user/{admin_user.pk}/change/", form), "Another account"
    )


@pytest.mark.parametrize(
    ("path", "way_on"),
    [
        ("password/reset/key/1-x/", "/accounts/password/reset/"),
        ("password/reset/done/", "/accounts/password/reset/"),
        ("password/reset/key/done/", "/"),
        ("confirm-email/x/", "/accounts/login/?next=/accounts/email/"),
        ("confirm-email/", "/accounts/email/"),
        ("inactive/", "/contact/"),
    ],
)
def test_no_account_page_is_a_dead_end(client, path, way_on):
    response = client.get(f"/accounts/{path}")
    assertNotContains(response, "Bad Token")
    response.content = re.search(rb"<main.*</main>", response.content, re.DOTALL)[0]
    assert way_on in Page(response).values("href")


def test_a_confirmation_can_be_sent_again_and_used(client, mailoutbox):
    client.force_login(User.objects.get())
    assertContains(client.get("/accounts/email/"), "Send a new confirmation link")
    resend = {"email": "a@example.org", "action_send": ""}
    assertContains(client.post("/accounts/email/", resend, follow=True), "ask for another in three minutes")
    cache.clear()
    client.post("/accounts/email/", resend)
    assert len(mailoutbox) == 2
    link = re.search(r"/accounts/confirm-email/\S+", mailoutbox[-1].body)[0]
    assertContains(client.get(link), "player_a")
    client.post(link)
    assertNotContains(client.get("/accounts/email/"), "Send a new confirmation link")
