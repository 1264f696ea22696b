"""The search's answer to every move in the lessons and puzzles, made ahead by `store_defences`.

So judging one costs no search, and a browser can be given all the verdicts to use offline.
"""

import gzip
import json
from functools import cache
from pathlib import Path

from games.ai.analysis import Line
from games.ai.scores import Score
from games.engine import Move, Ruleset, State

# By position, then by move: the rank of the opponent's score, and their best line.
Table = dict[str, dict[str, tuple[int, str]]]


def data_path(ruleset: Ruleset) -> Path:
    return Path(__file__).parent / "data" / "defences" / f"{ruleset}.json.gz"


def key(state: State) -> str:
    return f"{state.fen} {state.draws} {state.quiet}"


@cache
def table(ruleset: Ruleset) -> Table:
    path = data_path(ruleset)
    return json.loads(gzip.decompress(path.read_bytes())) if path.exists() else {}


def stored(state: State, move: Move) -> Line | None:
    if not (entry := table(state.ruleset).get(key(state), {}).get(str(move))):
        return None
    rank, texts = entry
    state, line = state.after(move), []
    for text in texts.split():
        line.append(state.find_move(text))
        state = state.after(line[-1])
    return Line(tuple(line), Score.from_rank(rank))
