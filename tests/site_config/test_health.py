import shutil
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

pytestmark = pytest.mark.django_db


def health(client):
    response = client.get("/healthz")
    return response.status_code, response.text


def test_a_database_that_takes_no_write_is_down(client):
    def only_read(run, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError("database or disk is full")
        return run(sql, *rest)

    with connection.execute_wrapper(only_read):
        assert health(client) == (503, "No answer from: database\n")
    assert health(client) == (200, "ok\n")


def test_a_disk_with_no_room_is_named(client, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    assert health(client) == (503, "The disk is full\n")
