"""Sets up one search and reads its result. Importing this compiles or loads every kernel."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass

from games.ai import search
from games.ai.encoding import encode_move, encode_position
from games.ai.table import position_key
from games.ai.workspace import MAX_MOVES, MAX_PAST, MAX_PLY, TABLE_BITS, Workspace, new_workspace
from games.engine import Draws, Move, State
from games.engine.notation import read_fen

_UNLIMITED = 1 << 60


@dataclass(frozen=True)
class Analysis:
    """The best line found, and its score for the side to move."""

    line: tuple[Move, ...]
    score: int
    depth: int
    nodes: int

    @property
    def move(self) -> Move:
        return self.line[0]


def run(
    state: State, bonuses: Mapping[Move, int], nodes: int | None, depth: int | None, seconds: float | None
) -> Analysis:
    work = _workspace_for(state)
    work.node_limit = nodes or _UNLIMITED
    expected_nodes = nodes or (int(seconds * 5e6) if seconds else _UNLIMITED)
    work.table_mask = (1 << min(TABLE_BITS, max(10, expected_nodes.bit_length() - 1))) - 1
    roots = list({encode_move(move, state.turn): bonus for move, bonus in bonuses.items()}.items())
    work.root_count = min(len(roots), MAX_MOVES)
    work.moves[0, : work.root_count], work.bonus[: work.root_count] = zip(*roots[:MAX_MOVES], strict=True)

    # The kernel has no clock, but it releases the GIL and watches this flag.
    alarm = threading.Timer(seconds or 0, setattr, (work, "stop", 1))
    if seconds:
        alarm.start()
    try:
        max_depth = min(depth or MAX_PLY, MAX_PLY)
        score = search.deepen(work, *encode_position(state.position), state.quiet, max_depth)
    finally:
        alarm.cancel()
    return Analysis(_read_line(work, state), score, int(work.depth), int(work.nodes))


def _workspace_for(state: State) -> Workspace:
    work = new_workspace()
    work.flying = state.ruleset.kings_fly
    work.standard_draws = state.draws is Draws.STANDARD
    work.quiet_limit = state.draws.quiet_limit or _UNLIMITED
    for back, fen in enumerate(reversed(state.seen[-MAX_PAST:]), start=1):
        work.keys[MAX_PAST - back] = position_key(*encode_position(read_fen(fen)))
    return work


def _read_line(work: Workspace, state: State) -> tuple[Move, ...]:
    line = []
    for code in work.lines[0, : work.line_length[0]].tolist():
        move = next((move for move in state.legal_moves if encode_move(move, state.turn) == code), None)
        if move is None:
            break
        line.append(move)
        state = state.after(move)
    return tuple(line)
