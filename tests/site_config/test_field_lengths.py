import unicodedata

import pytest
from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from pytest_django.asserts import assertContains

from accounts.models import User
from games.engine import Ruleset
from games.study.learn import puzzles
from pages.models import Message
from site_config.screening import LONG_FIELDS, LONGEST
from tests.support import cast
from tests.support.events import Event

pytestmark = pytest.mark.django_db

# Marks in the wrong order, which normalisation sorts in quadratic time. The slashes make it a host name too.
HOSTILE = "//a" + "\u0301" * 1500 + "\u0316" * 1500


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is normalised."""
    lengths, normalize = [0], unicodedata.normalize

    def note(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", note)
    return lengths


def every_field():
    """Of the site's forms and allauth's."""
    get_resolver().url_patterns  # noqa: B018
    classes = [forms.BaseForm]
    for form in classes:
        classes += form.__subclasses__()
        if form.__module__.startswith(("accounts.", "allauth.account.", "games.", "pages.")):
            yield from getattr(form, "base_fields", {}).items()


@pytest.fixture
def site(settings):
    """The address of every route, and a client who owns all that they lead to."""
    settings.RATE_LIMITS = False
    event = Event("ann bob")
    [pairing] = event.start()
    parts = {
        "tournament_id": event.id,
        "entry_id": pairing.red_id,
        "pairing_id": pairing.pk,
        "match_id": cast.play_then_resign(cast.friend_game(event.organiser), event.organiser, turns=2).id,
        "collection_id": event.client.post("/import/", {"text": "1. 11-15 *"}).url.split("/")[2],
        "puzzle_id": puzzles.of_ruleset(Ruleset.AMERICAN)[0].id,
        "username": "olga",
        "slug": "moving",
    }
    routes = [forms_of[0] for _, found in get_resolver().reverse_dict.lists() for forms_of, *_ in found]
    urls = sorted({"/" + route % {name: parts.get(name, 1) for name in names} for route, names in routes})
    assert {"/accounts/login/", "/admin/login/", f"{event.url}join/"} <= set(urls)
    return urls, event.organiser


def test_every_field_of_every_form_is_refused_by_name_unless_it_is_a_long_one(client, normalised):
    names = {name for name, _ in every_field()} - LONG_FIELDS | {"login", "page", "q"}
    assert {"username", "email", "password1", "opponent", "name", "player"} <= names
    for name in names:
        for send in (client.get, client.post):
            response = send("/accounts/login/", {name: [HOSTILE, "short"]})
            assertContains(response, f"“{name}” has more than 1,000 characters", status_code=400)
    assert max(normalised) <= LONGEST


def test_a_field_that_takes_more_is_listed_as_long():
    takes_more = {
        name
        for name, field in every_field()
        if (getattr(field, "max_length", None) or 0) > LONGEST or isinstance(field.widget, forms.Textarea)
    }
    assert {"message", "text"} <= takes_more <= LONG_FIELDS


def test_the_longest_field_reaches_its_form(client):
    assertContains(client.post("/join/", {"code": "x" * LONGEST}), "six-digit code", status_code=400)


def test_a_long_path_is_refused(client):
    assertContains(client.get(f"/players/{'a' * LONGEST}/"), "address has more than", status_code=414)


@pytest.mark.slow
def test_no_route_works_on_a_long_field_before_it_checks_the_length(site, normalised, settings):
    # The offline bundle reads the collected files.
    settings.STATIC_ROOT = settings.ASSETS_DIR / "static"
    urls, owner = site
    fields = dict.fromkeys(LONG_FIELDS, HOSTILE)
    for url in urls:
        for is_owner in (False, True):
            with transaction.atomic():
                client = cast.sign_in(Client(), owner) if is_owner else Client()
                statuses = [send(url, fields).status_code for send in (client.get, client.post)]
                transaction.set_rollback(True)
            assert (max(statuses) < 500, max(normalised) <= LONGEST) == (True, True), url


def test_a_long_nickname_gets_the_join_forms_own_refusal(client, normalised):
    response = client.post(f"{Event().url}join/", {"nickname": HOSTILE})
    assertContains(response, "A nickname has at most 30 characters", status_code=400)
    assert max(normalised) <= LONGEST


def test_staff_list_long_messages_without_working_through_them(client, normalised):
    Message.objects.create(name="Ann", email="ann@example.org", message=HOSTILE)
    client.force_login(User.objects.create_superuser("sam"))
    assertContains(client.get("/admin/pages/message/"), "ann@example.org")
    assert max(normalised) <= LONGEST


def test_the_names_tags_and_comments_of_an_imported_file_are_cut_before_any_work(client, normalised):
    tags = "".join(f'[{name} "{HOSTILE}"]\n' for name in ("Event", "Black", "White", "Date", HOSTILE[2:]))
    game = f'{tags}[FEN "B:W23:B11"]\n{{{HOSTILE}}} 1. 11-15 {{{HOSTILE}}} 1-0'
    url = client.post("/import/", {"file": SimpleUploadedFile("a.pdn", game.encode())}).url
    for path in ("", "?player=a", "pdn/", "1/", "1/pdn/", "1/details/", "1/exercise/"):
        assert client.get(url + path).getvalue(), path
    assert client.post(f"{url}1/exercise/", {"action": "move", "move": "11-15"}).status_code == 200
    assert max(normalised) <= LONGEST
