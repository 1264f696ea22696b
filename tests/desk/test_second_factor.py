import re
import time

import pytest
from allauth.mfa.totp.internal import auth
from django.core.cache import caches
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.identity import emails
from accounts.models import User
from tests.support import cast
from tests.support.events import client_of

pytestmark = pytest.mark.django_db

FORMS = {
    "/accounts/login/?next=/desk/": {"login": "sam", "password": cast.PASSWORD},
    "/admin/login/?next=/desk/": {"username": "sam", "password": cast.PASSWORD},
}


def code_for(secret):
    return auth.format_hotp_value(auth.hotp_value(secret, int(time.time()) // 30))


@pytest.fixture
def factor():
    """Sam, whose address is not confirmed, switches it on. Gives the secret and the recovery codes."""
    emails.replace_address(User.objects.create_superuser("sam", password=cast.PASSWORD), "sam@example.org")
    client = Client()
    client.post("/accounts/login/", {"login": "sam", "password": cast.PASSWORD})
    page = client.post(
        client.get("/accounts/2fa/totp/activate/").url, {"password": cast.PASSWORD}, follow=True
    )
    assertContains(page, 'class="segno"')
    assertNotContains(page, "data:image")
    secret = page.context["form"].secret
    codes = client.post("/accounts/2fa/totp/activate/", {"code": code_for(secret)}, follow=True)
    return secret, re.findall(r"<code>(\d+)", codes.text), client


@pytest.mark.parametrize("path", FORMS)
def test_neither_form_lets_the_password_alone_in(client, factor, path):
    asking = client.post(path, FORMS[path]).url
    assert [client.get(page).status_code for page in (asking, "/desk/", "/admin/")] == [200, 302, 302]
    assertContains(client.post(asking, {"code": "000"}), "Incorrect code")
    assert client.post(asking, {"code": code_for(factor[0])}).url == "/desk/"
    assertContains(client.get("/desk/"), "Your second factor")


def test_a_recovery_code_works_once(factor):
    answers = []
    for client in (Client(), Client()):
        asking = client.post(*next(iter(FORMS.items()))).url
        answers.append(client.post(asking, {"code": factor[1][0]}).status_code)
    assert answers == [302, 200]


def test_the_sign_up_form_sent_again_does_not_pass_it(client):
    client.get("/accounts/signup/")
    form = {"username": "sam", "password1": cast.PASSWORD, "password2": cast.PASSWORD, "form_id": "once"}
    csrf = client.cookies["csrftoken"].value
    client.post("/accounts/signup/", form)
    auth.TOTP.activate(User.objects.get(), auth.generate_totp_secret())
    caches["replies"].clear()
    again = Client()
    again.cookies["csrftoken"] = csrf
    again.post("/accounts/signup/", form)
    assert again.get("/accounts/").status_code == 302


def test_a_player_is_not_offered_one():
    assert client_of(cast.account("ada")).get("/accounts/2fa/totp/activate/").status_code == 403


def test_the_admin_has_each_section_once_and_shows_no_secret(factor):
    secret, _, client = factor
    names = [str(app["name"]) for app in client.get("/admin/").context["app_list"]]
    assert sorted(set(names)) == sorted(names)
    sam = User.objects.get()
    assertNotContains(client.get(f"/admin/accounts/user/{sam.pk}/change/"), secret)
    for action in ("remove_second_factor", "confirm_addresses"):
        client.post("/admin/accounts/user/", {"action": action, "_selected_action": sam.pk})
    assert (sam.authenticator_set.exists(), sam.emailaddress_set.get().verified) == (False, True)
