"""Uses the site while the server is killed again and again, then checks that nothing was lost or doubled.

python -m benchmarks.faults [--scale]

The seed fixes the moves and the order and spacing of the faults; the operating system does the rest.
"""

import argparse
import tempfile
from pathlib import Path

from tests.support.faults import FAILURES, run

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Kill the server under play, and audit what is stored.")
    parser.add_argument("--games", type=int, default=50, help="at once")
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--scale", action="store_true", help="two servers, and Redis and PostgreSQL restart too"
    )
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        found = run(Path(scratch), asked.games, asked.kills, asked.seed, scale=asked.scale)
    print(*(f"{name}: {count}" for name, count in found.items()), sep="\n")
    raise SystemExit(any(found[name] for name in FAILURES))
