import re

import pytest
from django.core.mail import EmailMessage
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from tests.support.cast import PASSWORD
from tests.support.markup import Page, hidden_fields

pytestmark = pytest.mark.django_db


def sign_up(client, username="player_a", email=""):
    form = {"username": username, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form, follow=True)


def change_email(client, email, password=PASSWORD):
    return client.post("/accounts/email/", {"email": email, "password": password, "action_add": ""})


def signs_in(login, password=PASSWORD):
    return Client().post("/accounts/login/", {"login": login, "password": password}).status_code == 302


@pytest.fixture(params=["missing", "failing"])
def _no_mail(request, settings, monkeypatch):
    def refuse(self):
        raise ConnectionRefusedError

    settings.MAIL_IS_SET_UP = request.param == "failing"
    monkeypatch.setattr(EmailMessage, "send", refuse)


def test_email_is_optional(client):
    assert sign_up(client).context["user"].username == "player_a"
    assert signs_in("PLAYER_A")


@pytest.mark.usefixtures("_no_mail")
def test_without_mail_everything_but_the_reset_works(client):
    assertNotContains(sign_up(client, email="a@example.org"), "sent")
    assert signs_in("A@example.org")
    change_email(client, "b@example.org")
    assert (signs_in("b@example.org"), signs_in("a@example.org")) == (True, False)
    new = {"oldpassword": PASSWORD, "password1": "double-corner-9", "password2": "double-corner-9"}
    client.post("/accounts/password/change/", new)
    assert signs_in("player_a", "double-corner-9")
    page = Client().post("/accounts/password/reset/", {"email": "b@example.org"}).content.decode()
    assert re.search("cannot send|could not send", page)


def test_reset_by_email(client, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    sign_up(Client(), email="a@example.org")
    client.post("/accounts/password/reset/", {"email": "a@example.org"})
    assert "Crownhead" in mailoutbox[-1].body
    form_url = client.get(re.search(r"http://testserver(/accounts/\S+)", mailoutbox[-1].body)[1]).url
    client.post(form_url, {"password1": "double-corner-9", "password2": "double-corner-9"})
    assert signs_in("player_a", "double-corner-9")


def test_an_email_address_belongs_to_one_account_and_can_be_removed(client):
    sign_up(Client(), "player_b", "b@example.org")
    sign_up(client, email="a@example.org")
    assertContains(change_email(client, "b@example.org"), "Another account")
    removal = {"email": "a@example.org", "action_remove": ""}
    for guess, refusal in [("", "required"), ("wrong", "not your password")]:
        assertContains(
            client.post("/accounts/email/", removal | {"password": guess}), refusal, status_code=400
        )
    assert signs_in("a@example.org")
    client.post("/accounts/email/", removal | {"password": PASSWORD})
    assert User.objects.get(username="player_a").email == ""
    assert not signs_in("a@example.org")


def test_changing_the_email_takes_the_password(client):
    sign_up(client)
    assertContains(change_email(client, "b@example.org", "wrong"), "not your password")
    assert User.objects.get().email == ""


def test_usernames_are_unique_whatever_their_case():
    sign_up(Client(), "Player_A")
    assertContains(sign_up(Client(), "pLAYER_a"), "That name is taken")


@pytest.mark.parametrize(
    "name",
    [
        "SartabaAI",
        "sartaba_ai5",
        "5artabaAl",
        "Guest",
        "guest123",
        "Gu3st_7",
        "TheAdmin",
        "staff-1",
        "CrownheadTeam",
        "AI",
        "The_AI",
        "AI_Level5",
        "CheckersBot",
        "r00t",
        "You",
        "JoeAdmin",
    ],
)
def test_nobody_poses_as_the_ai_a_guest_or_staff(client, name):
    assertContains(sign_up(client, name), "could be mistaken")


@pytest.mark.parametrize("name", ["..", "a b", "a@b.c", "<b>", "x" * 31])
def test_odd_usernames_are_refused(client, name):
    assertContains(sign_up(client, name), "Use 2 to 30")


@pytest.mark.parametrize(
    "name",
    [
        "badminton",
        "Stafford",
        "guesthouse",
        "a.b-c_9",
        "Al",
        "al_99",
        "JoeRoot",
        "CatchYouLater",
        "Ai_Tanaka",
        "Player1",
    ],
)
def test_innocent_names_are_allowed(client, name):
    assert sign_up(client, name).context["user"].is_authenticated


@pytest.mark.parametrize("path", ["/rules/", "/leaderboard/?ruleset=international", "/puzzles/"])
def test_signing_in_returns_to_the_page_it_began_on(client, path):
    User.objects.create_user("player_a", password=PASSWORD)
    [link] = {href for href in Page(client.get(path)).values("href") if href.startswith("/accounts/login/")}
    form = hidden_fields(client.get(link)) | {"login": "player_a", "password": PASSWORD}
    assert client.post("/accounts/login/", form).url == path


def test_a_class_can_sign_up_together():
    for number in range(30):
        sign_up(Client(), f"pupil{number}")
    assert User.objects.count() == 30
