"""Reads a PDN file, and shows that the time grows in step with the size.

python -m benchmarks.pdn collection.pdn
"""

import argparse
import time
from pathlib import Path

from games.engine import pdn

# Two routes fit 2x18, and only the reply tells which was played.
AMBIGUOUS = b'[FEN "B:W6,7,14,15,32:B2,4"]\n1. 2x18 14-9 *\n'


def seconds(data: bytes) -> float:
    began = time.perf_counter()
    pdn.read(data)
    return time.perf_counter() - began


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


if __name__ == "__main__":
    main()
