"""The name filter, at each way into a tournament."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains

from accounts.models import User
from games.tournaments.models import Entry, Tournament
from tests.support.events import Event

pytestmark = pytest.mark.django_db

RUDE = "could be read as rude"


def join(event, nickname):
    return Client().post(f"{event.url}join/", {"nickname": nickname})


def test_a_new_nickname_is_checked_and_an_old_name_stays():
    event = Event("ann")
    assertContains(join(event, "s h 1 t"), RUDE, status_code=400)
    assertContains(event.manage("ann", "rename", name="sh1t"), RUDE, status_code=400)
    Entry.objects.update(name="sh1t")
    assert event.manage("sh1t", "rename", name="sh1t").status_code == 302
    event.join_account("Moderator")
    assert event.manage("Moderator", "rename", name="Mo").status_code == 302
    assert event.manage("Mo", "rename", name="Moderator").status_code == 302


def test_two_nicknames_cannot_be_drawn_alike():
    event = Event("Ian Bob")
    for twin in ("lan", "ǀan", "Ᏼob"):
        assertContains(join(event, twin), "has that name already", status_code=400)
    assert [join(event, name).status_code for name in ("Anna I", "Anna L")] == [302, 302]


def test_a_new_title_is_checked_and_an_old_one_stays():
    event = Event()
    assertContains(
        event.client.post("/tournaments/new/", {"name": "example.com"}), "web address", status_code=400
    )
    assertContains(event.post("settings/", name="Crownhead Open"), "the site’s own", status_code=400)
    Tournament.objects.update(name="example.com")
    assert event.post("settings/", name="example.com", rounds="3").status_code == 302
    User.objects.update(is_staff=True)
    assert event.post("settings/", name="Crownhead Open").status_code == 302
