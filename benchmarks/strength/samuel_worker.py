"""Drives samuel, which keeps global state and prints, in a process of its own."""

import ctypes
import json
import os
import sys

from samuel import engine

# samuel's own numbers for the first square of each row of four; the rest of a row count down.
_ROW_STARTS = (8, 13, 17, 22, 26, 31, 35, 40)


def _its_square(square: int) -> int:
    row, place = divmod(square - 1, 4)
    return _ROW_STARTS[row] - place


def main() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    library = ctypes.CDLL(engine.__file__)
    engine.init("", *(f"{sys.prefix}/share/samuel/data/{pieces}pc.cdb" for pieces in (2, 3, 4)))
    for line in sys.stdin:
        asked = json.loads(line)
        engine.setposfromFEN(asked["fen"] + ".")
        for origin, target in asked["replay"]:
            engine.hmove(_its_square(origin), _its_square(target))
        engine.setlevel(3, 52, 1)
        ctypes.c_float.in_dll(library, "fMaxSeconds").value = float(sys.argv[1])
        engine.cmove("1" if asked["turn"] == "B" else "2")
        nodes = ctypes.c_long.in_dll(library, "nodes").value
        print(json.dumps({"fen": engine.getFEN(), "nodes": nodes}), file=answers, flush=True)


if __name__ == "__main__":
    main()
