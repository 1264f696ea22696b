"""Sets up one search and reads its result."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from games.ai import parallel, shipped, table
from games.ai.builds import build_of
from games.ai.deepening import deepen
from games.ai.encoding import encode_move, encode_position
from games.ai.evaluate import FADE_UNIT
from games.ai.jit import for_build
from games.ai.lines import Analysis, Line, Report
from games.ai.options import Limit, Options
from games.ai.rules import UNLIMITED
from games.ai.scores import Score
from games.ai.tablebase import blocks, files
from games.ai.transposition import position_key
from games.ai.workspace import MAX_MOVES, MAX_PAST, MAX_PLY, Workspace, copy_of, use_network, workspace_for
from games.engine import Move, State
from games.engine.notation import read_fen

# Only for sizing the transposition table, which a timed search leaves to the next one.
_NODES_A_SECOND = 20_000_000
_SIDE_KEY = 0x6A09E667F3BCC908
_CLEARED = ("stop", "nodes", "depth", "is_finished", "is_shared", "keys")
_LEARNED = ("history", "local_history", "recent")


def run(
    state: State,
    limit: Limit,
    lines: int,
    bonuses: Mapping[Move, int],
    options: Options,
    report: Report | None = None,
) -> Analysis:
    ruleset = state.ruleset
    work = prepare(
        state, limit, options, shipped.network(ruleset, options.weights) if options.network else None
    )
    for back, fen in enumerate(reversed(state.seen[-MAX_PAST:]), start=1):
        if options.shuns_repetition or state.seen.count(fen) >= 2:
            work["keys"][MAX_PAST - back] = position_key(*encode_position(read_fen(fen, ruleset), ruleset))
    codes = {encode_move(move, state.turn, ruleset): bonus for move, bonus in bonuses.items()}
    roots = list(codes.items())[:MAX_MOVES]
    work["root_count"], work["wanted_lines"] = len(roots), min(lines, len(roots))
    work["roots"]["move"][: len(roots)], work["roots"]["bonus"][: len(roots)] = zip(*roots, strict=True)
    work["is_shared"] = options.threads > 1

    # Before the clock starts, since the first call compiles it.
    compiled = for_build(deepen, build_of(ruleset))
    start, deepest = (
        (*encode_position(state.position, ruleset), _draw_count(state)[0]),
        limit.depth or MAX_PLY,
    )

    def search(workspace: Workspace, depth: int = deepest) -> None:
        compiled(workspace, *start, min(depth, MAX_PLY), UNLIMITED)

    with (
        blocks.attached(work, ruleset, state.draws),
        _stopped_in_time(work, limit),
        parallel.helpers([copy_of(work) for _ in range(options.threads - 1)], search),
    ):
        while report and not work["is_finished"] and work["depth"] + 1 < min(deepest, MAX_PLY):
            search(work, work["depth"] + 1)
            report(_read_analysis(work, state))
        search(work)
    return _read_analysis(work, state)


def prepare(state: State, limit: Limit, options: Options, network: shipped.Network | None) -> Workspace:
    """This thread's workspace, set for a search of this state. No network means rules of thumb."""
    work = workspace_for(state.ruleset, state.draws)
    for name in _CLEARED:
        work[name] = 0
    work["node_limit"], work["wanted_lines"] = min(limit.nodes or UNLIMITED, UNLIMITED), 1
    work["tuning"] = options.tuning
    work["contempt"], work["counts_pieces"] = options.contempt, options.counts_pieces
    work["draw_aversion"] = options.draw_aversion if work["standard_draws"] else 0
    work["side_key"] = _SIDE_KEY if work["contempt"] or work["draw_aversion"] else 0
    # The search looks up only what a capture leads to, since the tablebase is for a draw count of 0.
    fewer = state.position.piece_count - 1
    work["tablebase_pieces"] = min(options.tablebase_pieces, files.most_pieces(state.ruleset), fewer)
    if ending_limit := _draw_count(state)[1]:
        work["quiet_limit"], work["men_are_quiet"] = ending_limit, True
    work["fade_a_turn"] = FADE_UNIT * options.tuning.fade_percent // 100 // work["quiet_limit"]
    use_network(work, network)
    work["summed"] = (0, 0, -1, -1, 0)  # No board is like this one, so its patterns will be summed afresh.

    # A timed search could not be repeated anyway, so it may start from what the last one learned.
    terms = (
        (state.ruleset, state.draws, replace(options, threads=1), ending_limit) if limit.is_timed else None
    )
    nodes = limit.nodes or (int(limit.seconds * _NODES_A_SECOND) if limit.seconds else UNLIMITED)
    bits = min(options.table_bits, (nodes * options.threads).bit_length() - 1)
    if not table.attach(work, bits, terms):
        for name in _LEARNED:
            work[name] = 0
    return work


def _draw_count(state: State) -> tuple[int, int | None]:
    """The search keeps one count: the quiet turns, or an ending's with its limit, if that will draw first."""
    nearest = state.countdown
    if not nearest or (state.quiet_limit and nearest.left == state.quiet_limit - state.quiet):
        return state.quiet, None
    return nearest.limit - nearest.left, nearest.limit


@contextmanager
def _stopped_in_time(work: Workspace, limit: Limit) -> Iterator[None]:
    """The kernel has no clock, but it releases the GIL and watches a flag."""
    if not limit.is_timed:
        yield
        return
    stop = limit.stop or threading.Event()

    def watch() -> None:
        stop.wait(limit.seconds)
        work["stop"] = 1

    watcher = threading.Thread(target=watch, name="search-clock", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()  # Or it might stop this thread's next search.


def _read_analysis(work: Workspace, state: State) -> Analysis:
    roots = work["roots"][: work["root_count"]]
    found = [_read_line(roots[number], state) for number in work["ranking"][: work["wanted_lines"]]]
    if not roots["bonus"].any():
        # A search that stopped part of the way through an iteration may have left them out of order.
        found.sort(key=lambda line: line.score, reverse=True)
    return Analysis(tuple(found), int(work["depth"]), int(work["nodes"]))


def _read_line(root: Any, state: State) -> Line:
    moves = []
    for code in [root["move"], *root["line"][: root["line_length"]].tolist()]:
        move = next(
            (one for one in state.legal_moves if encode_move(one, state.turn, state.ruleset) == code), None
        )
        if move is None:
            break
        moves.append(move)
        state = state.after(move)
    return Line(tuple(moves), Score.from_rank(int(root["score"])))
