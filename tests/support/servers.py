"""The real `crownhead serve`, in a process and a data folder of its own."""

import atexit
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Self

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))


def environment(data_dir: Path, **settings: str) -> dict[str, str]:
    """Without the caller's own site settings, so that no real database is touched."""
    own = ("CROWNHEAD_", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {"CROWNHEAD_DATA_DIR": str(data_dir), "PYTHONUNBUFFERED": "1"} | settings


def manage(data_dir: Path, *args: str, **settings: str) -> subprocess.CompletedProcess[str]:
    env = environment(data_dir, **settings)
    return subprocess.run([*MANAGE, *args], env=env, capture_output=True, text=True, timeout=120, check=False)


@cache
def _prepared_folder() -> Path:
    """A migrated database and the collected static files, which are most of the cost of a first start."""
    folder = Path(tempfile.mkdtemp(prefix="crownhead-prepared-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    done = manage(folder, "shell", "-c", "from site_config import startup; startup.prepare()")
    if done.returncode:
        raise RuntimeError(f"A data folder could not be prepared:\n{done.stderr}")
    return folder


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
        static, database = Path("cache", "static"), "crownhead.sqlite3"
        if not (self.data_dir / static).exists():
            shutil.copytree(_prepared_folder() / static, self.data_dir / static)
        if not (self.settings.get("DATABASE_URL") or (self.data_dir / database).exists()):
            shutil.copy(_prepared_folder() / database, self.data_dir)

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
