"""The root of the search: iterative deepening over the moves to choose from."""

from typing import Any

import numba

from games.ai.bitboards import play, quiet_after
from games.ai.jit import INT, helper, kernel
from games.ai.scores import DECIDED, INFINITY, WIN
from games.ai.search import must_stop, search
from games.ai.transposition import position_key
from games.ai.workspace import MAX_PAST, WORKSPACE, Workspace

_DEPTH_FOR_A_REDUCTION = 4
_DEPTH_FOR_A_WINDOW = 8
# With helpers, chance decides which forced win is seen first, and a reduced move may hide a quicker one.
_SHARED_DEPTH_A_TURN = 4


@helper
def _appeal(root: Any) -> int:
    # No bonus sways the choice among forced results.
    return int(root.score + root.bonus if abs(root.score) < DECIDED else root.score)


@helper
def _record(work: Workspace, place: int, score: int) -> None:
    """Keep the score and line of the move at this place in the ranking, and move it up to its new place."""
    number = work.ranking[place]
    root = work.roots[number]
    root.score, root.line_length = score, work.line_length[1]
    for index in range(root.line_length):
        root.line[index] = work.lines[1, index]
    while place >= work.wanted_lines or (
        place and _appeal(work.roots[work.ranking[place - 1]]) < _appeal(root)
    ):
        work.ranking[place] = work.ranking[place - 1]
        place -= 1
    work.ranking[place] = number


@helper
def _widened(work: Workspace, score: int, way: int, depth: int) -> int:
    """One edge of an aspiration window. In an open window, one bad first move can turn pruning off."""
    edge = int(score + way * work.tuning.aspiration)
    return (
        edge if depth >= _DEPTH_FOR_A_WINDOW and abs(edge) < work.tuning.hopeless_margin else way * INFINITY
    )


@helper
def _score_root(
    work: Workspace, place: int, own: int, enemy: int, kings: int, quiet: int, below: int
) -> None:
    """A move that is not among the wanted ones must show, by cheaper searches, that it belongs there."""
    root, late = work.roots[work.ranking[place]], place - work.wanted_lines
    mine, theirs, crowned = play(own, enemy, kings, root.move)
    later = quiet_after(work, kings, quiet, root.move)
    if late >= 0:
        to_beat = _appeal(work.roots[work.ranking[work.wanted_lines - 1]])
        alpha = to_beat - root.bonus if abs(to_beat) < DECIDED else to_beat
        beta, floor = alpha + 1, alpha
    else:
        alpha, beta, floor = (
            _widened(work, root.score, -1, below),
            _widened(work, root.score, 1, below),
            -INFINITY,
        )
    depth = below - min(below // _DEPTH_FOR_A_REDUCTION, 2) * (late >= work.tuning.unreduced_roots)
    while True:
        score = -search(work, 1, mine, theirs, crowned, later, depth, -beta, -alpha)
        if must_stop(work) or (score <= alpha and alpha == floor):
            return
        if depth < below:
            depth = below
        elif score <= alpha:
            alpha = _widened(work, score, -1, below)
        elif score >= beta:
            beta = _widened(work, score, 1, below)
        else:
            _record(work, place, score)
            return


@kernel(numba.void(WORKSPACE, INT, INT, INT, INT, INT, INT))
def deepen(
    work: Workspace, own: int, enemy: int, kings: int, quiet: int, max_depth: int, enough_nodes: int
) -> None:
    """Search the root's moves ever deeper, from the depth that `work` has reached.

    The first `wanted_lines` of the ranking get a score and a line.
    """
    work.keys[MAX_PAST] = position_key(own, enemy, kings)
    if work.depth == 0:
        work.nodes, work.is_finished = 0, False
        for place in range(work.root_count):
            work.ranking[place] = place
    while work.depth < max_depth and not work.is_finished:
        below = work.depth
        for place in range(work.root_count):
            _score_root(work, place, own, enemy, kings, quiet, below)
            if must_stop(work):
                work.is_finished = True
                return
        work.depth = below + 1
        last = work.roots[work.ranking[min(work.wanted_lines, work.root_count) - 1]]
        enough_depth = (WIN - abs(last.score)) * (_SHARED_DEPTH_A_TURN if work.is_shared else 1)
        work.is_finished = enough_depth <= below or work.nodes >= enough_nodes
