"""Reads a PDN file, shows that the time grows in step with the size, and compares it with hostile files.

python -m benchmarks.pdn collection.pdn
"""

import argparse
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from games.engine import pdn
from games.engine.pdn import reader
from tests.support import hostile_pdn

# Two routes fit 2x18, and only the reply tells which was played.
AMBIGUOUS = b'[FEN "B:W6,7,14,15,32:B2,4"]\n1. 2x18 14-9 *\n'


def seconds(data: bytes, read: Callable[[bytes], object] = pdn.read) -> float:
    began = time.process_time()
    with suppress(pdn.PdnError):
        read(data)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the PDN reader on a file.")
    parser.add_argument("file", type=Path)
    data = parser.parse_args().file.read_bytes()
    records = pdn.read(data)
    errors = [record.error for record in records if record.error]
    once = seconds(data)
    print(
        f"{len(records) - len(errors)} games and {len(errors)} errors in {once:.2f} s", *errors[:10], sep="\n"
    )
    if 4 * len(data) < pdn.MAX_BYTES and 4 * len(records) < pdn.MAX_GAMES:
        print(f"Four copies take {seconds(b'%s ' % data * 4) / once:.1f} times as long.")
    print(
        "4,000 ambiguous captures take "
        f"{seconds(AMBIGUOUS * 4000) / seconds(AMBIGUOUS * 1000):.1f} times 1,000."
    )
    honest = once * pdn.MAX_BYTES / len(data)
    print(f"2 MB of such games take {honest:.1f} s. As multiples of that, in all and to find the games:")
    for name, hostile in hostile_pdn.shapes().items():
        print(f"{seconds(hostile) / honest:5.2f} {seconds(hostile, reader.split) / honest:5.2f}  {name}")


if __name__ == "__main__":
    main()
