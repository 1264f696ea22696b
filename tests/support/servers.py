"""The real `crownhead serve`, in a process and a data folder of its own."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Self

from filelock import FileLock

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
QUICK_PASSWORDS = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_passwords"}
_PREPARED = ROOT / "build" / "test-data"
_STATIC, _DATABASE = Path("cache", "static"), "crownhead.sqlite3"


def environment(data_dir: Path, **settings: str) -> dict[str, str]:
    """Without the caller's own site settings, so that no real database is touched."""
    own = ("CROWNHEAD_", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {"CROWNHEAD_DATA_DIR": str(data_dir), "PYTHONUNBUFFERED": "1"} | settings


def manage(data_dir: Path, *args: str, **settings: str) -> subprocess.CompletedProcess[str]:
    env = environment(data_dir, **settings)
    return subprocess.run([*MANAGE, *args], env=env, capture_output=True, text=True, timeout=300, check=False)


@cache
def _digest(*patterns: str) -> str:
    files = sorted(path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file())
    return hashlib.sha256(b"".join(bytes(path) + path.read_bytes() for path in files)).hexdigest()


@contextmanager
def _prepared(name: str, sources: Sequence[str], command: str) -> Iterator[Path]:
    """A data folder in which the command has run. All workers and runs share it until its sources change."""
    folder, digest = _PREPARED / name, _digest("constraints.txt", *sources)
    stamp = folder / "sources"
    with FileLock(_PREPARED / f"{name}.lock"):
        if not (stamp.exists() and stamp.read_text() == digest):
            shutil.rmtree(folder, ignore_errors=True)
            done = manage(folder, "shell", "-c", command)
            if done.returncode:
                raise RuntimeError(f"The {name} could not be prepared:\n{done.stderr}")
            stamp.write_text(digest)
        yield folder


def copy_migrated_database(target: Path) -> None:
    sources = ["*/migrations/*.py", "*/*/migrations/*.py", "site_config/settings.py"]
    with _prepared("database", sources, "from site_config import startup; startup.migrate()") as folder:
        shutil.copy(folder / _DATABASE, target)


def copy_collected_files(target: Path) -> None:
    sources = ["static/**/*", "site_config/static_files.py", "site_config/packs.py"]
    command = "from site_config import static_files; static_files.collect()"
    with _prepared("static-files", sources, command) as folder:
        shutil.copytree(folder / _STATIC, target)


class Server:
    def __init__(
        self, data_dir: Path, command: Sequence[str] = (*MANAGE, "serve"), /, **settings: str
    ) -> None:
        self.data_dir, self.command, self.settings = data_dir, command, settings
        data_dir.mkdir(parents=True, exist_ok=True)
        self.log_path = data_dir / f"server-{id(self)}.log"
        self.port = 0
        self.fill_folder()

    def fill_folder(self) -> None:
        """With copies of what the server would otherwise have to make."""
        if not (self.data_dir / _STATIC).exists():
            copy_collected_files(self.data_dir / _STATIC)
        if not (self.settings.get("DATABASE_URL") or (self.data_dir / _DATABASE).exists()):
            copy_migrated_database(self.data_dir / _DATABASE)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return self.log_path.read_text()

    def start(self) -> Self:
        return self.launch().wait_until_ready()

    def launch(self) -> Self:
        """After the first time, on the same port."""
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                env=environment(self.data_dir, **self.settings),
                cwd=self.data_dir,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        return self

    def wait_until_ready(self) -> Self:
        give_up = time.monotonic() + 300
        while not (found := re.search(r"is at http://127.0.0.1:(\d+)/", self.log)):
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.05)
        self.port = int(found[1])
        return self

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.kill()


class NewServer(Server):
    """It finds its folder as the test left it, and so makes a true first start."""

    def fill_folder(self) -> None:
        pass
