"""Games that were stored before an upgrade are found and read as new ones are."""

import pytest
from django.core.management import call_command

from games.study.library.explorer import index, listings
from games.study.models import Collection, GameIndex, ImportedGame, IndexPage, Scan
from tests.study.test_explorer import CLUB, explore, finished, whole
from tests.study.test_library import change, collect, numbers
from tests.support import cast
from tests.support.library import read_all
from tests.support.positions import DATA


def sample(name):
    return (DATA / "pdn-faults" / f"{name}.pdn").read_text("utf-8")


@pytest.mark.django_db(transaction=True)
def test_stored_games_are_indexed_and_read_again(client):
    ada = cast.account("ada")
    finished(cast.friend_game(ada, cast.account("bob"), rated=True), "11-15 23-19", ada)
    whole(client, "rated")
    names = collect(client, sample("search-stroke-letters"))
    italian, league = (collect(client, sample(name)) for name in ("italian-set-up", "tags-only-10x10"))
    notes = collect(client, "11-15 (9-13) {After} *\n9-13 *")
    change(client, f"{notes}2/", "10-14", "mine")

    def stored(url):
        return ImportedGame.objects.filter(collection_id=url.split("/")[2]).order_by("number")

    # As the earlier reader and index left them.
    call_command("migrate", "study", "0010", verbosity=0)
    stored(italian).update(error="Game 1: move 2, 23-20, is illegal.", moves="28-23 10-14", source="")
    stored(league).filter(number=2).update(error="", source="")
    old_notes = {"annotations": {"0": {"comment": "After", "variations": [{"moves": "9-13"}]}}}
    stored(notes).filter(number=1).update(notes=old_notes)
    Collection.objects.update(is_indexed=True)
    for name in ("rated", listings.index_name(names.split("/")[2])):
        old = GameIndex.objects.create(name=name)
        IndexPage.objects.bulk_create(old.pages.model(None, name, n, 0, bytes(9)) for n in range(64))

    call_command("migrate", "study", verbosity=0)
    assert Scan.objects.count() == 3
    read_all()

    assert (numbers(client, names, player="soren"), whole(client, "rated")["total"]) == ([1], 1)
    assert ("Italian" in stored(italian)[0].error, "10×10" in stored(league)[1].error) == (True, True)
    assert [game.as_pdn().splitlines()[-1] for game in stored(notes)] == [
        "1. 11-15 (1. 9-13) {After} *",
        "1. 10-14 *",
    ]
    assert numbers(client, league, kind="fault") == [1, 2]


@pytest.mark.django_db
def test_a_file_whose_page_number_was_stored_as_a_game_can_be_read_again(client):
    url = collect(client, "11-15 *\n12")
    file = Collection.objects.get().files.get()
    file.collection.files.update(count=2)
    client.post(f"{url}files/{file.id}/read/", {"ruleset": "international"})
    assert (ImportedGame.objects.get().ruleset, file.collection.files.get().count) == ("international", 1)


@pytest.fixture
def unindexed(db, client, monkeypatch):
    monkeypatch.setattr(index, "SEGMENT", 2)
    url = collect(client, CLUB)
    GameIndex.objects.all().delete()
    Collection.objects.update(is_indexed=False)
    return url


def test_the_explorer_and_a_job_index_a_collection_a_segment_at_a_time(client, unindexed):
    answer = explore(client, unindexed)
    assert (answer["total"], answer["whole"]) == (1, False)
    assert [listings.index_next() for _ in range(3)] == [True, True, False]
    assert (explore(client, unindexed)["total"], explore(client, unindexed)["whole"]) == (3, True)


def test_a_game_that_is_edited_while_it_is_indexed_is_found_as_edited(client, unindexed, monkeypatch):
    real = listings.change_for

    def slowly(games):
        monkeypatch.setattr(listings, "change_for", real)
        assert change(client, f"{unindexed}1/", "10-14", "a").status_code == 200
        return real(games)

    monkeypatch.setattr(listings, "change_for", slowly)
    assert numbers(client, unindexed, opening="Denny") == [1]
