"""Anyone with its link can read a collection, so its name goes through the name filter."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains

from accounts.models import User
from games.study.models import Collection

pytestmark = pytest.mark.django_db


def upload(client, file_name, **form):
    return client.post("/import/", {"file": SimpleUploadedFile(file_name, b"1. 11-15 23-19 *"), **form})


def test_a_typed_name_is_refused_and_a_files_name_is_replaced(client):
    assertContains(upload(client, "games.pdn", name="sh1t"), "read as rude", status_code=400)
    upload(client, "example.com.pdn")
    stored = Collection.objects.get()
    assert (stored.name, stored.game_count) == ("Imported games", 1)
    rename = f"{stored.get_absolute_url()}rename/"
    assertContains(client.post(rename, {"name": "sh1t"}), "read as rude", status_code=400)
    Collection.objects.update(name="sh1t")
    assert client.post(rename, {"name": "sh1t"}).status_code == 302


def test_an_old_name_is_checked_when_staff_make_it_public(client):
    stored = Collection.objects.create(name="sh1t")
    client.force_login(User.objects.create(username="ada", is_staff=True, is_superuser=True))
    published = client.post(f"{stored.get_absolute_url()}public/", {"public": ""}, follow=True)
    assertContains(published, "was not made public")
    change = f"/admin/study/collection/{stored.id}/change/"
    assertContains(client.post(change, {"name": "sh1t", "is_public": "on"}), "read as rude")
    assert not Collection.objects.public()
