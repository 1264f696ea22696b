"""Sets up one search and reads its result. Importing this compiles or loads every kernel."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass

from games.ai import perfect, search, shipped
from games.ai.encoding import encode_move, encode_position
from games.ai.transposition import position_key
from games.ai.workspace import MAX_MOVES, MAX_PAST, MAX_PLY, TRANSPOSITION_BITS, Workspace, new_workspace
from games.engine import Draws, Move, State
from games.engine.notation import read_fen

_UNLIMITED = 1 << 60
_DRAWN_ENDING_NODES = 20_000
_LONGEST_LINE = 12

# Fresh memory for each search would take longer than a weak level's whole search.
_this_thread = threading.local()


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
    state: State,
    bonuses: Mapping[Move, int],
    nodes: int | None,
    depth: int | None,
    seconds: float | None,
    *,
    expert: bool,
    contempt: int = 0,
) -> Analysis:
    if expert and perfect.covers(state):
        return _look_up(state, bonuses)
    work = workspace_for(state, shipped.weights(state.ruleset) if expert else None)
    work.node_limit, work.contempt = nodes or _UNLIMITED, contempt
    expected_nodes = nodes or (int(seconds * 5e6) if seconds else _UNLIMITED)
    work.transposition_mask = (1 << min(TRANSPOSITION_BITS, max(10, expected_nodes.bit_length() - 1))) - 1
    work.transpositions[: work.transposition_mask + 1] = 0
    roots = list({encode_move(move, state.turn): bonus for move, bonus in bonuses.items()}.items())
    work.root_count = min(len(roots), MAX_MOVES)
    work.moves[0, : work.root_count], work.bonus[: work.root_count] = zip(*roots[:MAX_MOVES], strict=True)

    # The kernel has no clock, but it releases the GIL and watches this flag.
    alarm = threading.Timer(seconds or 0, setattr, (work, "stop", 1))
    if seconds:
        alarm.start()
    try:
        max_depth = min(depth or MAX_PLY, MAX_PLY)
        score = search.deepen(work, *encode_position(state.position), state.quiet, max_depth, _UNLIMITED)
    finally:
        alarm.cancel()
        if seconds:
            alarm.join()  # Or it might stop this thread's next search.
    return Analysis(_read_line(work, state), score, int(work.depth), int(work.nodes))


def _look_up(state: State, bonuses: Mapping[Move, int]) -> Analysis:
    moves, score = perfect.best_moves(state, bonuses)
    if score == 0:
        # The tablebase rates all draws alike, even one that gives a piece away. So a search picks among them.
        unhurried = State(state.ruleset, Draws.TOURNAMENT, state.position, 0, state.seen)
        drawing = {move: bonuses[move] for move in moves}
        found = run(unhurried, drawing, _DRAWN_ENDING_NODES, None, None, expert=False)
        return Analysis(found.line[:1], 0, found.depth, found.nodes)
    line = [max(moves, key=bonuses.__getitem__)]
    while not (state := state.after(line[-1])).outcome and len(line) < _LONGEST_LINE:
        line.append(perfect.best_moves(state, state.legal_moves)[0][0])
    return Analysis(tuple(line), score, len(line), 0)


def workspace_for(state: State, weights: shipped.Weights | None) -> Workspace:
    """With weights, the search is an expert's: the network, the tablebase and pruning."""
    if not hasattr(_this_thread, "work"):
        _this_thread.work = new_workspace()
    work = _this_thread.work
    for name in ("nodes", "stop", "depth", "expert", "tablebase", "contempt", "keys", "history"):
        work[name] = 0
    work.node_limit = _UNLIMITED
    if weights:
        work.expert = True
        work.tablebase = shipped.tablebase(state.ruleset, state.draws).ctypes.data
        for name, values in weights.items():
            work[name] = values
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
