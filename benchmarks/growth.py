"""Times the same calls on a small database and a large one, in one run."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable

import django
from django.db import connection

SMALL, LARGE = 1_000, 100_000
REPEATS = 15
ROUNDS = 5


def milliseconds(call: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def compare(fill: Callable[[int, int], None], measure: Callable[[], dict[str, float]]) -> None:
    """`fill(start, stop)` adds those rows. Django is set up only here, so both import models inside."""

    def measure_in(database: str) -> dict[str, float]:
        connection.close()
        connection.settings_dict["NAME"] = database
        return measure()

    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CROWNHEAD_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="site_config.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        from site_config import startup

        startup.prepare()
        fill(0, SMALL)
        paths = [f"{folder}/small.sqlite3", connection.settings_dict["NAME"]]
        connection.cursor().execute("VACUUM INTO %s", [paths[0]])
        fill(SMALL, LARGE)
        # The two sizes take turns, so that other work on the machine slows both alike.
        rounds = [measure_in(path) for _ in range(ROUNDS) for path in paths]
        connection.close()
    small, large = (
        {name: min(times[name] for times in rounds[size::2]) for name in rounds[0]} for size in (0, 1)
    )
    print(f"{'':36}{SMALL:>10,}{LARGE:>10,}{'ratio':>8}")
    for name in small:
        print(f"{name:36}{small[name]:8.2f}ms{large[name]:8.2f}ms{large[name] / small[name]:8.2f}")
