"""Mail about games, from real servers."""

import asyncio
import socket
import sqlite3
import time
from contextlib import closing

import psycopg
import pytest

from tests.hosting.conftest import started
from tests.support import services
from tests.support.clients import Visitor, signed_up
from tests.support.mail import MailServer
from tests.support.servers import QUICK_PASSWORDS, Server

pytestmark = pytest.mark.slow

CONFIRM_EVERYONE = (
    "UPDATE accounts_user SET email = username || '@example.org'",
    """INSERT INTO account_emailaddress (user_id, email, verified, "primary")
       SELECT id, email, true, true FROM accounts_user""",
)
MAKE_DUE = (
    "UPDATE accounts_notification SET send_at = made_for",
    "UPDATE accounts_lease SET until = '2020-01-01 00:00:00'",
)


def wait_until(is_true):
    give_up = time.monotonic() + 90
    while not is_true():
        assert time.monotonic() < give_up
        time.sleep(0.1)


async def test_two_servers_send_each_mail_once(tmp_path, postgresql, redis):
    names = [f"player{number}" for number in range(24)]
    with started(lambda: MailServer(tmp_path)) as mail:
        settings = (
            services.shared_settings(postgresql, redis) | mail.settings() | {"CROWNHEAD_RATE_LIMITS": "off"}
        )
        first, second = (Server(tmp_path / name, **settings, **QUICK_PASSWORDS).launch() for name in "ab")
        with psycopg.connect(settings["DATABASE_URL"], autocommit=True) as database:
            try:
                first.wait_until_ready()
                second.wait_until_ready()
                for name in names:
                    await signed_up(first, name)
                    await Visitor(second.url).create(mode="friend", opponent=name)
                for statement in (*CONFIRM_EVERYONE, *MAKE_DUE):
                    database.execute(statement)
                wait_until(lambda: not database.execute("SELECT 1 FROM accounts_notification").fetchone())
            finally:
                first.stop()
                second.stop()
    assert sorted(message["To"] for message in mail.inbox) == sorted(f"{name}@example.org" for name in names)
    assert "Traceback" not in first.log + second.log


async def test_a_mail_server_that_hangs_delays_no_move_and_a_kill_loses_no_mail(tmp_path):
    def run(*statements):
        with closing(sqlite3.connect(tmp_path / "crownhead.sqlite3", timeout=30)) as database, database:
            for statement in statements:
                database.execute(statement)

    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        with Server(tmp_path, CROWNHEAD_EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}") as server:
            await signed_up(server, "ada")
            guest = Visitor(server.url)
            challenge = await guest.create(mode="friend", opponent="ada", clock="3d")
            board = await guest.open(await guest.create(black="human"))
            run(*CONFIRM_EVERYONE, *MAKE_DUE)
            sending, _ = await asyncio.to_thread(silent.accept)
            with sending:
                await board.say("move", move="11-15", ply=0)
                await board.until(ply=1)
                # The site has not yet given up on this connection, so the move did not wait for that.
                with pytest.raises(BlockingIOError):
                    sending.recv(1, socket.MSG_DONTWAIT)
                server.kill()
    run(*MAKE_DUE)
    with started(lambda: MailServer(tmp_path)) as mail, Server(tmp_path, **mail.settings()) as server:
        wait_until(lambda: mail.inbox)
        assert f"{server.url}/games/{challenge}/" in mail.inbox[0].get_content()
