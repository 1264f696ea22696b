"""Saving from the analysis board when answers are lost, and what saving counts against."""

import pytest
from django.core.cache import caches
from django.test import Client

from accounts.limits import receipts
from accounts.limits.throttle import Throttle
from games.engine import pdn
from games.study.library import storage
from games.study.models import Collection, ImportedGame
from tests.support.markup import Page

pytestmark = pytest.mark.django_db

# A unit of the volume limit is 128 KB, and this is a little under half of one.
LONG_NOTES = "11-15 23-19 8-11 22-17 4-8 17-13 ".replace(" ", " {" + "x" * 10_000 + "} ")


def save(client, moves, version, **fields):
    return client.post("/library/save/", {"pdn": moves, "version": version, **fields})


def change(client, url, moves, version, replaces=""):
    return client.post(f"{url}save/", {"pdn": moves, "version": version, "replaces": replaces})


def stored():
    records = [pdn.read(game.as_pdn())[0] for game in ImportedGame.objects.order_by("id")]
    return [" ".join(pdn.write(record).partition("\n\n")[2].split()) for record in records]


def hidden_fields(client, url):
    found = [attributes for _, attributes in Page(client.get(url)).tags if attributes.get("type") == "hidden"]
    return {field["name"]: field.get("value", "") for field in found}


def test_saving_again_after_a_lost_answer_leaves_one_game_with_the_newest_work(client):
    client.get("/analysis/")
    unheard = Client()
    unheard.cookies.update(client.cookies)
    first = save(unheard, "11-15", "draft-1", title="Old").json()
    second = save(client, "11-15 {Mine} 23-19", "draft-4", title="New").json()
    assert second == first | {"version": "draft-4"}
    assert stored() == ["1. 11-15 {Mine} 23-19 *"]
    assert (ImportedGame.objects.get().event, Collection.objects.get().game_count) == ("New", 1)
    assert first["collection"] in client.get("/library/").text


def test_a_draft_finds_its_game_behind_later_ones(client):
    collection = save(client, "11-15", "one-1").json()["collection"]
    save(client, "9-13", "two-1", collection=collection)
    save(client, "11-15 23-19", "one-2", collection=collection)
    assert stored() == ["1. 11-15 23-19 *", "1. 9-13 *"]


def test_a_save_that_was_overtaken_changes_nothing(client):
    save(client, "11-15 23-19", "draft-10")
    assert save(client, "11-15", "draft-9").json()["version"] == "draft-10"
    assert stored() == ["1. 11-15 23-19 *"]


def test_two_copies_of_a_save_at_once_make_one_game(client, monkeypatch):
    save(client, "11-15", "draft-1")
    find, misses = receipts.find, [None]
    monkeypatch.setattr(receipts, "find", lambda key: misses.pop() if misses else find(key))
    assert save(client, "11-15 23-19", "draft-2").status_code == 200
    assert (stored(), Collection.objects.count()) == (["1. 11-15 23-19 *"], 1)


def test_saving_again_replaces_neither_a_later_edit_nor_a_strangers_game(client):
    url = save(client, "11-15", "draft-1").json()["url"]
    assert save(Client(), "9-14", "draft-2").json()["code"] == "not_found"
    change(client, url, "11-15 22-18", "other-1", "draft-1")
    assert save(client, "11-15 23-19", "draft-2").json()["code"] == "conflict"
    assert stored() == ["1. 11-15 22-18 *"]


def test_any_number_of_lost_answers_is_no_conflict(client):
    url = save(client, "11-15", "first-1").json()["url"]
    change(client, url, "9-13", "draft-70", "first-1")
    assert change(client, url, "9-14", "draft-200", "first-1").status_code == 200
    assert stored() == ["1. 9-14 *"]


@pytest.mark.parametrize(("arrived", "status"), [("draft-3", 200), ("draft-5", 200), ("draft-6", 409)])
def test_a_copy_of_a_draft_replaces_only_what_it_was_made_from(client, arrived, status):
    url = save(client, "11-15", "first-1").json()["url"]
    change(client, url, "9-13", arrived, "first-1")
    assert change(client, url, "9-14", "copy-1", "first-1,draft-5").status_code == status


def test_details_sent_again_after_a_lost_answer_are_no_conflict(client):
    url = save(client, "11-15", "draft-1").json()["url"]
    form = hidden_fields(client, f"{url}details/") | {"Result": "*"}
    answers = [client.post(f"{url}details/", form | {"Event": title}) for title in ("Old", "New")]
    assert ([answer.status_code for answer in answers], ImportedGame.objects.get().event) == (
        [302] * 2,
        "New",
    )
    assert "draft" not in ImportedGame.objects.get().tags


def test_a_deletion_sent_again_after_a_restart_leads_to_the_collection(client):
    url = save(client, "11-15", "draft-1").json()["url"]
    form = hidden_fields(client, f"{url}delete/")
    first = client.post(f"{url}delete/", form)
    caches["replies"].clear()
    assert client.post(f"{url}delete/", form).url == first.url


@pytest.fixture
def two_units(monkeypatch):
    monkeypatch.setattr(storage, "_VOLUME", Throttle("import-size", "2/day", "2/day"))


def test_guests_at_one_address_share_its_volume_however_little_each_saves(two_units):
    answers = [save(Client(), LONG_NOTES, f"draft{number}-1") for number in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert "Too many megabytes" in answers[-1].json()["message"]
    assert (ImportedGame.objects.count(), Collection.objects.count()) == (2, 2)


def test_changes_count_by_what_they_add(client, two_units):
    collection = save(client, "11-15", "first-1").json()["collection"]
    urls = [save(client, "11-15", f"{name}-1", collection=collection).json()["url"] for name in "abcde"]
    answers = [change(client, url, LONG_NOTES, f"{name}-2") for name, url in zip("abcde", urls, strict=True)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 429]
    assert stored()[-1] == "1. 11-15 *"
    assert change(client, urls[0], LONG_NOTES.replace("x", "y"), "a-3").status_code == 200
    assert change(client, urls[0], "11-15", "a-4").status_code == 200


def test_details_count_too(client, two_units):
    url = save(client, "11-15", "draft-1").json()["url"]
    Collection.objects.update(size=storage._UNIT)
    save(Client(), "11-15", "other-1")
    refused = client.post(f"{url}details/", {"Result": "*", "Event": "x" * 500, "replaces": "draft-1"})
    assert "Too many megabytes" in refused.text
    assert not any(game.event for game in ImportedGame.objects.all())
