"""Backups and restores, on a small database with the tables that mark it as the site's."""

import asyncio
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.template.loader import render_to_string

from games import workers
from games.upkeep import backups
from games.upkeep.backups import files, locks, making, overview, stored
from games.upkeep.backups.stored import Kind
from site_config.management.commands import backup, restore
from tests.support.time_travel import DAY, HOUR, Time

DATABASE = "crownhead.sqlite3"
SCHEMA = """
PRAGMA journal_mode=WAL;
CREATE TABLE django_migrations (app, name);
CREATE TABLE accounts_user (name);
CREATE TABLE games_match (moves);
CREATE TABLE games_seat (side);
INSERT INTO django_migrations VALUES ('games', '0001_initial');
INSERT INTO accounts_user VALUES ('ada');
INSERT INTO games_match VALUES (randomblob(30000));
"""


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"PRAGMA synchronous=OFF; {script}")


def names(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return [name for (name,) in database.execute("SELECT name FROM accounts_user")]


def add(folder, name):
    sql(folder / DATABASE, f"INSERT INTO accounts_user VALUES ('{name}')")


def run(*args):
    call_command(*map(str, args), stdout=(out := StringIO()))
    return out.getvalue()


def contents(folder):
    return {
        path.name: path.read_bytes() for path in folder.glob("*") if path.is_file() and path.suffix != ".lock"
    }


def desk():
    return " ".join(render_to_string("desk/parts/backups.html", {"backups": backups.status()}).split())


def use(folder, settings, monkeypatch, **database):
    folder.mkdir(exist_ok=True)
    settings.DATA_DIR, settings.SQLITE_PATH = folder, folder / DATABASE
    vendor = "postgresql" if database else "sqlite"
    stand_in = SimpleNamespace(vendor=vendor, settings_dict=database or {"NAME": folder / DATABASE})
    for module in (making, overview, stored, backup, restore):
        monkeypatch.setattr(module, "connection", stand_in)
    return folder


@pytest.fixture
def site(tmp_path, settings, monkeypatch):
    folder = use(tmp_path / "site", settings, monkeypatch)
    sql(folder / DATABASE, SCHEMA)
    (folder / "secret-key").write_text("the first key")
    return folder


@pytest.fixture
def time(monkeypatch):
    return Time(monkeypatch)


@pytest.fixture
def copy(site, tmp_path):
    """A backup, since which bob has joined."""
    run("backup", tmp_path / "copy #1?")
    add(site, "bob")
    return tmp_path / "copy #1?"


def pass_days(time, days):
    for _ in range(days):
        time.pass_while_down(DAY)
        making.keep_up()


def fill_disk(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))


def damage(path):
    with path.open("rb+") as file:
        file.seek(-3 * 4096, os.SEEK_END)
        file.write(b"\xff" * 4096)


def test_one_is_made_a_day_and_seven_are_kept(site, time):
    (site / "terms.md").write_text("Be kind.")
    assert "no backup yet" in desk()
    making.keep_up()
    time.pass_while_down(23 * HOUR)
    making.keep_up()
    [first] = stored.good(Kind.DAILY)
    modes = {path.name: path.stat().st_mode & 0o777 for path in first.folder.iterdir()}
    assert modes == {DATABASE: 0o600, "secret-key": 0o600, "terms.md": 0o600}
    assert {path.stat().st_mode & 0o777 for path in (first.folder, *first.folder.parents[:2])} == {0o700}
    assert str(first.folder) in desk()
    assert backups.status().is_fine
    time.pass_while_down(4 * HOUR)
    assert ("overdue" in desk(), backups.status().is_fine) == (True, False)
    pass_days(time, 9)
    assert [one.age.days for one in stored.listed(Kind.DAILY)] == list(range(7))


def test_deleted_data_leaves_the_backups_in_the_stated_time_but_the_owners_copies_stay(site, copy, time):
    own = [making.on_request(None), site / "backups" / "automatic" / "keep this"]
    shutil.copytree(copy, own[1])
    making.before_migration()
    run("restore", copy)
    pass_days(time, stored.KEPT_DAYS - 1)
    assert len(stored.good(Kind.MIGRATION, Kind.REPLACED)) == 2
    assert "What a restore replaced will be deleted" in desk()
    pass_days(time, 1)
    assert stored.listed(Kind.MIGRATION, Kind.REPLACED) == []
    assert [names(folder) for folder in own] == [["ada", "bob"], ["ada"]]


def test_a_backup_has_no_remains_of_deleted_rows(site):
    add(site, "a-deleted-name")
    sql(site / DATABASE, "PRAGMA secure_delete=OFF; DELETE FROM accounts_user WHERE name != 'ada'")
    assert b"a-deleted-name" in (site / DATABASE).read_bytes()
    assert b"a-deleted-name" not in (making.on_request(None) / DATABASE).read_bytes()


def test_the_last_good_one_outlasts_any_run_of_failures(site, time):
    pass_days(time, 2)
    last = backups.status().last
    damage(site / DATABASE)
    pass_days(time, stored.KEPT_DAYS + 1)
    assert list(last.folder.parent.iterdir()) == [last.folder]
    assert "damaged" in desk()


def test_a_copy_that_fails_its_check_does_not_count(site):
    wrong_index = "UPDATE sqlite_master SET sql = 'CREATE INDEX i ON accounts_user (-name)' WHERE name = 'i'"
    sql(site / DATABASE, f"CREATE INDEX i ON accounts_user (name); PRAGMA writable_schema=ON; {wrong_index}")
    making.keep_up()
    assert (backups.status().last, "damaged" in desk()) == (None, True)


def test_a_backup_leaves_room_for_the_site_and_is_tried_again_in_an_hour(site, time, monkeypatch, caplog):
    fill_disk(monkeypatch, files.SPARE_BYTES)
    making.keep_up()
    assert "it needs 105 MB free" in desk()
    assert "it needs 105 MB free" in caplog.text
    fill_disk(monkeypatch, 2 * files.SPARE_BYTES)
    making.keep_up()
    assert not backups.status().is_fine
    time.pass_while_down(HOUR)
    making.keep_up()
    assert backups.status().is_fine
    assert backups.status().last


def test_a_wrong_clock_deletes_nothing_and_stops_nothing(site, time):
    pass_days(time, 7)
    time.pass_while_down(-1000 * DAY)
    making.keep_up()
    assert len(list(Kind.DAILY.parent.iterdir())) == 8


def test_a_half_written_copy_is_deleted_unless_another_server_is_writing_it(site, tmp_path):
    halves = [folder / files.UNFINISHED for folder in (site, site / "backups", tmp_path / "named")]
    for half in halves:
        half.mkdir(parents=True)
        (half / DATABASE).write_text("half")
    with locks.backups():
        making.keep_up()
    assert all(half.exists() for half in halves)
    assert backups.status() == overview.Status()
    making.keep_up()
    run("backup", tmp_path / "named")
    assert not any(half.exists() for half in halves)


def test_a_failing_migration_keeps_the_copies_from_before_it(site, time):
    good = making.before_migration()
    sql(site / DATABASE, "INSERT INTO django_migrations VALUES ('games', '0002_ratings')")
    for attempt in range(6):
        add(site, f"attempt {attempt}")
        making.before_migration()
    making.keep_up()
    kept = stored.good(Kind.MIGRATION)
    assert [names(one.folder)[-1] for one in kept] == ["attempt 5", "attempt 0", "ada"]
    assert kept[-1] == good


@pytest.mark.django_db(transaction=True)
def test_a_migration_does_not_run_if_its_backup_fails(site, monkeypatch):
    fill_disk(monkeypatch, 0)
    monkeypatch.setattr(locks, "keep_restores_out", lambda: None)
    run("migrate", "admin")
    run("migrate", "admin", "zero", "--plan")
    with pytest.raises(CommandError, match=r"not migrated.*it needs 105 MB free.*--no-backup"):
        run("migrate", "admin", "zero")
    assert "django_admin_log" in connection.introspection.table_names()
    assert "Unapplying" in run("migrate", "admin", "zero", "--no-backup")
    run("migrate", "admin", "--no-backup")


def test_a_new_site_is_not_backed_up_before_its_migrations(site):
    (site / DATABASE).write_bytes(b"")
    assert making.before_migration() is None


def test_a_test_run_makes_no_backups(site, monkeypatch):
    monkeypatch.setattr(making, "connection", connection)
    making.keep_up()
    assert not (site / "backups").exists()


async def test_the_job_waits_and_then_uses_a_thread_that_cannot_delay_a_stop(monkeypatch):
    loop = asyncio.get_running_loop()
    used = loop.create_future()
    monkeypatch.setattr(
        making, "keep_up", lambda: loop.call_soon_threadsafe(used.set_result, threading.current_thread())
    )
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(workers.backups.keep_up(), 0.05)
    monkeypatch.setattr(workers.backups, "WAIT_SECONDS", 0)
    await workers.backups.keep_up()
    assert (await used).daemon


def test_on_postgresql_the_owner_is_told_what_to_do(site, copy, time, settings, monkeypatch):
    making.keep_up()
    use(site, settings, monkeypatch, NAME="checkers", HOST="db", PORT="", USER="ada", PASSWORD="hunter2")
    assert "crownhead.dump --host=db --username=ada --dbname=checkers<" in desk()
    assert "hunter2" not in desk()
    with pytest.raises(CommandError, match="pg_dump"):
        run("backup")
    with pytest.raises(CommandError, match="pg_restore"):
        run("restore", copy)
    pass_days(time, stored.KEPT_DAYS)
    assert stored.listed(Kind.DAILY) == []


@pytest.mark.parametrize("named", ["copy #1?", f"copy #1?/{DATABASE}"])
def test_a_restore_can_be_undone(site, copy, named, monkeypatch):
    (site / "secret-key").write_text("the second key")
    monkeypatch.chdir(copy.parent)
    (copy / DATABASE).chmod(0o400)
    before = contents(copy)
    said = run("restore", named)
    assert contents(site).keys() == {DATABASE, "secret-key"}
    assert (names(site), (site / "secret-key").read_text()) == (["ada"], "the first key")
    assert (site / DATABASE).stat().st_mode & 0o777 == 0o600
    assert contents(copy) == before
    run("restore", said.split("crownhead restore ")[1].splitlines()[0])
    assert (names(site), (site / "secret-key").read_text()) == (["ada", "bob"], "the second key")


def test_what_the_releases_wrote_restores_on_a_new_machine(site, tmp_path, settings, monkeypatch):
    with closing(sqlite3.connect(site / DATABASE)) as live, closing(sqlite3.connect(tmp_path / "old")) as old:
        live.backup(old)
    new = use(tmp_path / "new", settings, monkeypatch)
    said = run("restore", tmp_path / "old")
    assert names(new) == ["ada"]
    assert "no secret-key" in said
    assert "no database to replace" in said


def crash(site, name):
    """Leaves this account in the log alone, as a killed server would."""
    with closing(sqlite3.connect(site / DATABASE)) as database, database:
        database.execute("INSERT INTO accounts_user VALUES (?)", [name])
        database.commit()
        left = contents(site)
    for file, content in left.items():
        (site / file).write_bytes(content)


def test_the_log_of_a_crashed_site_goes_with_what_is_replaced(site, copy):
    crash(site, "cyd")
    run("restore", copy)
    assert names(site) == ["ada"]
    run("restore", stored.good(Kind.REPLACED)[0].folder)
    assert names(site) == ["ada", "bob", "cyd"]


def test_a_damaged_database_is_kept_byte_for_byte(site, copy):
    crash(site, "cyd")
    (site / DATABASE).write_bytes(b"ruined" * 5000)
    before = contents(site)
    del before[f"{DATABASE}-shm"]
    assert "needs repair" in run("restore", copy)
    assert contents(stored.good(Kind.REPLACED)[0].folder) == before
    assert contents(site).keys() == {DATABASE, "secret-key"}
    assert names(site) == ["ada"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "there is no file"),
        (lambda path: path.write_text("Dear diary" * 100), "not a database"),
        (lambda path: path.write_text(""), "not a Crownhead database"),
        (lambda path: os.truncate(path, 8192), "malformed"),
        (lambda path: os.truncate(path, path.stat().st_size - 10), "cut short"),
        (damage, "damaged"),
        (lambda path: sql(path, "DROP TABLE games_match"), "not a Crownhead database"),
        (lambda path: sql(path, "INSERT INTO django_migrations VALUES ('games', '9999_x')"), "newer release"),
        (lambda path: (path.unlink(), path.symlink_to(path.parents[1] / "site" / DATABASE)), "site's own"),
    ],
)
def test_a_bad_file_changes_nothing(site, copy, spoil, cause):
    spoil(copy / DATABASE)
    before = contents(site)
    with pytest.raises(CommandError, match=f"was not restored: .*{cause}"):
        run("restore", copy)
    assert contents(site) == before
    assert not any(path.is_dir() for path in site.iterdir())


def test_what_root_makes_goes_to_the_owner_of_the_data_folder(site, monkeypatch):
    given = set()
    if os.geteuid() == 0:
        os.chown(site, 1234, 1234)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "lchown", lambda path, *owner: given.add((path.lstat().st_ino, owner[0])))
    run("restore", making.on_request(None))
    assert {(path.stat().st_ino, site.stat().st_uid) for path in site.rglob("*")} <= given


def test_a_restore_checks_for_room_first(site, copy, monkeypatch):
    fill_disk(monkeypatch, (copy / DATABASE).stat().st_size)
    with pytest.raises(CommandError, match="it needs"):
        run("restore", copy)


def test_a_restore_is_refused_while_any_program_has_the_database_open(site, copy):
    with closing(sqlite3.connect(site / DATABASE)) as other:
        other.execute("SELECT * FROM accounts_user").fetchall()
        with pytest.raises(CommandError, match="Stop it first"):
            run("restore", copy)
    assert (names(site), stored.listed(Kind.REPLACED)) == (["ada", "bob"], [])


def test_servers_and_a_restore_keep_each_other_out(site, copy):
    start = locks.keep_restores_out.__wrapped__
    with closing(start()), closing(start()), pytest.raises(CommandError, match="Stop it first"):
        run("restore", copy)
    with locks.database().write_lock(), pytest.raises(CommandError, match="being restored"):
        start()
