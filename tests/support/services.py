"""A throwaway PostgreSQL and Redis on loopback, from the system's packages."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self

import psycopg
import redis


class MissingProgramError(Exception):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def find_program(name: str, package: str) -> str:
    places = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
    ]
    if found := shutil.which(name, path=os.pathsep.join(places)):
        return found
    raise MissingProgramError(f"{name} is not installed. On Debian: apt install {package}")


class Service:
    command: list[str]
    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="crownhead-service-"))
        self.run_as: dict[str, Any] = {
            "cwd": self.folder,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def ping(self) -> None:
        raise NotImplementedError

    def start(self) -> None:
        self.process = subprocess.Popen(self.command, **self.run_as)
        give_up = time.monotonic() + 120
        while True:
            try:
                return self.ping()
            except (psycopg.OperationalError, redis.RedisError):
                if self.process.poll() is not None or time.monotonic() > give_up:
                    raise
                time.sleep(0.1)

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)


class PostgreSQL(Service):
    # An immediate shutdown: it drops everyone, and must recover from its log as after a crash.
    stop_signal = signal.SIGQUIT

    def __init__(self, encoding: str = "UTF8", locale: str = "C.UTF-8") -> None:
        initdb = Path(find_program("initdb", "postgresql")).resolve()
        super().__init__()
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.run_as["user"] = "nobody"
        options = [
            "--username=crownhead",
            "--auth=trust",
            f"--encoding={encoding}",
            f"--locale={locale}",
            "--no-sync",
        ]
        subprocess.run([initdb, "--pgdata=data", *options], check=True, **self.run_as)
        self.command = [
            str(initdb.with_name("postgres")),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            "-F",  # No fsync. The tests kill the process, not the machine.
        ]
        self._databases = 0

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://crownhead@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        self._databases += 1
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE site{self._databases}")
        return self.url(f"site{self._databases}")

    def ping(self) -> None:
        psycopg.connect(self.url()).close()


class Redis(Service):
    stop_signal = signal.SIGKILL

    def __init__(self) -> None:
        program = find_program("redis-server", "redis-server")
        super().__init__()
        self.command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def ping(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.ping()


def shared_settings(database: PostgreSQL, broker: Redis) -> dict[str, str]:
    """For the servers of one new site."""
    return {
        "DATABASE_URL": database.new_database(),
        "REDIS_URL": broker.url,
        "CROWNHEAD_SECRET_KEY": os.urandom(32).hex(),
    }
