"""The manual's PostgreSQL commands, on a cluster whose default is not UTF-8."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.hosting.conftest import started
from tests.support import manual, services
from tests.support.clients import Visitor
from tests.support.servers import Server, manage

pytestmark = pytest.mark.slow

AS_POSTGRES = {"runuser -u postgres -- ": ""}
RENE = '[Black "René"]\n1. 11-15 *'


@pytest.fixture
def cluster():
    with started(lambda: services.PostgreSQL("SQL_ASCII", "C")) as running:
        yield running


def run(cluster, commands):
    address = {
        "PGHOST": "127.0.0.1",
        "PGPORT": str(cluster.port),
        "PGUSER": "crownhead",
        "PGDATABASE": "postgres",
    }
    path = f"{Path(cluster.command[0]).parent}:{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", commands], env=address | {"PATH": path}, check=True)


def assert_takes_accents(folder, site):
    with Server(folder, **site) as server:
        Visitor(server.url).post("/import/", text=RENE)
    assert "René" in manage(folder, "dumpdata", "study", **site).stdout
    assert "encoding is" not in server.log


def test_the_manual_makes_a_database_that_takes_accents(cluster, tmp_path):
    [createdb] = [
        line for line in manual.block("import_sqlite", AS_POSTGRES).splitlines() if "createdb" in line
    ]
    run(cluster, createdb)
    assert_takes_accents(tmp_path, {"DATABASE_URL": cluster.url("crownhead")})


def test_another_encoding_is_named_and_can_be_converted(cluster, tmp_path):
    run(cluster, "createdb crownhead")
    site = {"DATABASE_URL": cluster.url("crownhead")}
    manage(tmp_path, "migrate")
    refused = manage(tmp_path, "import_sqlite", **site)
    assert refused.returncode == 1
    with Server(tmp_path, **site) as server:
        Visitor(server.url).post("/contact/", name="Zoë", email="z@example.org", message="Is anybody there?")
    for report in (refused.stderr, server.log):
        assert "encoding is SQL_ASCII" in report
        assert "createdb --encoding UTF8" in report
    run(cluster, manual.block("RENAME", AS_POSTGRES))
    assert "Zoë" in manage(tmp_path, "dumpdata", "pages", **site).stdout
    assert_takes_accents(tmp_path, site)
