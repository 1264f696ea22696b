import os
import subprocess
import sys

import pytest

from tests.support.clients import Visitor, friend_game, play, signed_up
from tests.support.positions import random_game
from tests.support.servers import ROOT, Server, manage

# As Python, which unlike JSON keeps the microseconds.
EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = [repr(sorted((k, sorted(v.items()) if isinstance(v, dict) else v) for k, v in row.items()))
            for row in model._base_manager.values()]
    print(model.__name__, *sorted(rows), sep="\\n")
"""


@pytest.mark.slow
async def test_a_backup_of_a_running_site_restores(tmp_path):
    live, backup = tmp_path / "live", tmp_path / "backup"
    with Server(live) as server:
        guest = Visitor(server.url)
        match_id, red, black = await friend_game(guest, Visitor(server.url))
        await play([red, black], ["11-15", "23-19"])
        assert manage(live, "backup", str(backup)).returncode == 0
        await play([red, black], ["8-11"], first_ply=2)
        assert "never overwrites" in manage(live, "backup", str(backup)).stderr
        second = manage(live, "serve", "--port", "0")
        assert (second.returncode, "REDIS_URL" in second.stderr) == (1, True)
    with Server(backup) as restored:
        state = (await guest.open(match_id, url=restored.url)).state
    assert (state["moves"], state["you"]) == (["11-15", "23-19"], ["red"])


@pytest.mark.slow
async def test_a_site_moves_to_postgresql_with_nothing_lost(tmp_path, postgresql):
    moved = {"DATABASE_URL": postgresql.new_database()}
    with Server(tmp_path) as server:
        ada, bob = [await signed_up(server, name) for name in ("ada", "bob")]
        _, red, black = await friend_game(ada, bob, rated="on")
        await play([red, black], random_game(0, 12).moves)
        await black.say("resign")
        await red.until(status="over")
        match_id, red, black = await friend_game(ada, bob, clock="10+5")
        await play([red, black], ["11-15", "23-19"])
        ada.post("/import/", text='[Black "Zoë"]\n1. 11-15 *')
        assert "Stop it first" in manage(tmp_path, "import_sqlite", **moved).stderr
    before = manage(tmp_path, "shell", "-v0", "-c", EVERY_ROW).stdout
    assert "Copied" in manage(tmp_path, "import_sqlite", **moved).stdout
    assert "Zoë" in before
    assert manage(tmp_path, "shell", "-v0", "-c", EVERY_ROW, **moved).stdout == before
    assert "already holds" in manage(tmp_path, "import_sqlite", **moved).stderr
    with Server(tmp_path, **moved) as server:
        await play(
            [await player.open(match_id, url=server.url) for player in (ada, bob)], ["8-11"], first_ply=2
        )
        assert await (await signed_up(server, "cyd")).create()


@pytest.mark.slow
def test_the_database_tests_pass_on_postgresql(postgresql):
    folders = [ROOT / "tests" / name for name in ("accounts", "desk", "games", "pages", "study")]
    migrations = [path for path in ROOT.glob("tests/*/test_*migrat*.py") if path.parent not in folders]
    options = ["--quiet", "-p", "no:cacheprovider", "--all", "--only-database", "-m", "not one_database"]
    command = [sys.executable, "-m", "pytest", *options, *folders, *migrations]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    result = subprocess.run(
        command,
        cwd=ROOT,
        env=env | {"TEST_DATABASE_URL": postgresql.url()},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout[-6000:]
    assert "on postgresql" in result.stdout
