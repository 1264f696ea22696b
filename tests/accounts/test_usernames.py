"""Usernames in any script, of which no two can be confused."""

import unicodedata
from urllib.parse import quote

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction
from django.test import Client
from pytest_django.asserts import assertContains

from accounts.identity import usernames
from accounts.models import User
from tests.support.cast import PASSWORD

pytestmark = pytest.mark.django_db

WORLDWIDE = [
    "Дмитрий",
    "José",
    "李明",
    "محمد99",
    "हिन्दी",
    "Νίκος",
    "علی\u200cرضا",
    "Дима_pro",
    "田中さくら",
    "Łukasz",
]


def sign_up(client, name):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(name, password=PASSWORD):
    return Client().post("/accounts/login/", {"login": name, "password": password})


def test_names_in_any_script_are_taken_as_they_are_and_do_not_collide():
    for name in [*WORLDWIDE, "कमल", "कमला", "Dmitry", "anna", "hanna"]:
        User.objects.create(username=usernames.validate(name))
        assert User.named(name.upper()).get().username == name


@pytest.mark.parametrize("name", ["Дмитрий", "علی\u200cرضا"])
def test_such_an_account_has_a_profile_a_download_and_challenges(client, name):
    sign_up(Client(), unicodedata.normalize("NFD", name))
    assert User.objects.get().username == name
    assertContains(client.get(f"/players/{quote(name.lower())}/"), name)
    assert quote(name) in client.get(f"/players/{quote(name)}/pdn/")["Content-Disposition"]
    assertContains(client.get("/", {"opponent": name.upper()}), f'name="opponent" value="{name}"')


def test_every_spelling_signs_in_and_counts_toward_one_lock():
    sign_up(Client(), "Андрей")
    spellings = ["Андрей", "АНДРЕЙ", "андрей", "аНдрей", unicodedata.normalize("NFD", "андрей")]
    assert [sign_in(name).status_code for name in spellings] == [302] * 5
    for name in spellings:
        sign_in(name, "wrong")
    assert sign_in("Андрей").status_code == 429


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Дмитрий", "дМИТРИЙ"),
        ("Боб", "боб"),
        ("Ian", "lan"),
        ("bill", "B1LL"),
        ("Bob", "B0B"),
        ("modern", "rnodem"),
        ("José", "Jose"),
        ("Łukasz", "Lukasz"),
        ("john_smith", "john.smith"),
        ("poca", "роса"),
        ("TOM", "том"),
        ("NIKO", "ΝΙΚΟ"),
        ("ロー", "口一"),
        ("علي", "على"),
    ],
)
def test_a_look_alike_is_refused_by_the_form_and_by_the_database(first, second):
    owner = User.objects.create(username=first)
    with pytest.raises(ValidationError, match="looks like one"):
        usernames.validate(second)
    assert usernames.validate(second, for_user=owner) == second
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.bulk_create([User(username=second)])


def test_a_misshapen_name_is_told_why():
    reasons = {
        "Use 2 to 30": [
            "a",
            "a\u200bb",
            "a\u3164b",
            "\u202eabc",
            "ab🦊",
            "_ab",
            "ab.",
            "ax" + "\u0301" * 9,
            "a" * 999,
        ],
        "one alphabet": ["Mаgnus"],
        "right to left": ["99محمد", "aمحمد"],
    }
    for reason, names in reasons.items():
        for name in names:
            with pytest.raises(ValidationError, match=reason):
                usernames.validate(name)
    assert usernames.validate("Ａｎｎａ") == "Anna"


def test_a_rename_frees_the_old_name_and_holds_the_new():
    user = User.objects.create(username="Ian")
    user.username = "Юля"
    user.save(update_fields=["username"])
    assert (User.looking_like("lan").first(), User.named("юля").get()) == (None, user)


def test_names_are_found_by_their_beginning():
    User.objects.bulk_create(User(username=name) for name in ["Дина", "дима", "Даша", "a_b", "axb"])
    assert [user.username for user in User.starting_with("ДИ")] == ["дима", "Дина"]
    assert [user.username for user in User.starting_with("a_")] == ["a_b"]
    assert not User.starting_with("\0")


def test_the_admin_checks_a_name_only_when_it_changes(client):
    call_command("createsuperuser", "--noinput", username="admin", email="a@example.org", verbosity=0)
    with pytest.raises(CommandError, match="looks like one"):
        call_command("createsuperuser", "--noinput", username="Adm1n", email="b@example.org")
    client.force_login(User.objects.get())
    url = f"/admin/accounts/user/{User.objects.create(username='Модератор').pk}/change/"
    assertContains(client.get("/admin/accounts/user/", {"q": "МОДЕР"}), url)
    assert client.post(url, {"username": "Модератор"}).status_code == 302
    assertContains(client.post(url, {"username": "sh1t"}), "read as rude")
    assert client.post(url, {"username": "हिन्दी"}).status_code == 302
    new = {"username": "sh1t", "password1": PASSWORD, "password2": PASSWORD}
    assertContains(client.post("/admin/accounts/user/add/", new), "read as rude")
