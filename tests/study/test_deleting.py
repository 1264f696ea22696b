"""Deleting a collection or its owner, and handing it over, cost the same whatever it holds."""

import pytest
from django.db import connection
from django.db.models import QuerySet
from django.test import Client

from accounts.models import User
from accounts.signals import guest_signed_in
from games.study import models
from games.study.library import deletion, scans
from tests.study.test_explorer import finished, whole
from tests.study.test_library import collect
from tests.support import cast
from tests.support.library import read_all, remove_deleted

pytestmark = pytest.mark.django_db

LIBRARY = [
    getattr(models, name)
    for name in [
        "Collection",
        "ImportedGame",
        "ImportedFile",
        "FilePiece",
        "Scan",
        "UnreadBatch",
        "GameIndex",
        "IndexPage",
    ]
]


def rows():
    return sum(QuerySet(model).count() for model in LIBRARY)


def rows_written(action):
    written = []

    def count(execute, sql, *args):
        result = execute(sql, *args)
        if sql.startswith(("DELETE", "UPDATE")) and "study_" in sql:
            written.append(args[-1]["cursor"].rowcount)
        return result

    with connection.execute_wrapper(count):
        action()
    return sum(written)


@pytest.fixture
def ada(client):
    cast.sign_in(client, visitor := cast.account("ada"))
    return visitor


@pytest.mark.parametrize("deleted", ["collection", "account"])
def test_the_request_only_hides_and_a_job_removes_in_short_steps(client, ada, monkeypatch, deleted):
    monkeypatch.setattr(deletion, "ROWS_A_STEP", 10)
    url = collect(client, "1. 11-15 23-19 *\n" * 40)
    delete = User.objects.get().delete if deleted == "account" else lambda: client.post(f"{url}delete/")
    assert rows_written(delete) <= 2
    pages = ("", "pdn/", "progress/", "1/", "1/pdn/", "1/exercise/", "exercises/")
    assert {Client().get(url + page).status_code for page in pages} == {404}
    while before := rows():
        assert deletion.remove_some()
        assert 0 < before - rows() <= 10
    assert not deletion.remove_some()


def test_a_collection_that_is_deleted_while_its_file_is_scanned_leaves_nothing(client, monkeypatch):
    monkeypatch.setattr(scans.parts, "LENGTH", 100)
    url = collect(client, "1. 11-15 23-19 *\n" * 40)
    scans.work()
    client.post(f"{url}delete/")
    read_all()
    assert not models.ImportedGame.objects.exists()
    remove_deleted()
    assert rows() == 0


def test_a_hand_over_writes_no_row_for_any_game(client, ada):
    collect(guest_client := Client(), "1. 11-15 23-19 *\n" * 40)
    guest = models.Collection.objects.get().owner
    for one, visitor in ((client, ada), (guest_client, guest)):
        finished(cast.ai_game(visitor), "9-13 22-18", visitor)
        assert whole(one, "mine")["total"] == 1
    assert rows_written(lambda: guest_signed_in.send(User, guest=guest, account=ada)) == 3
    remove_deleted()
    assert whole(client, "mine")["total"] == 2
    assert not models.GameIndex.objects.filter(name=guest.key).exists()
