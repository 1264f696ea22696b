"""The root of the search: iterative deepening over the moves to choose from."""

from typing import Any

import numba

from games.ai.bitboards import play, quiet_after
from games.ai.jit import INT, helper, kernel
from games.ai.scores import DECIDED, INFINITY, WIN
from games.ai.search import must_stop, search
from games.ai.transposition import position_key
from games.ai.workspace import MAX_PAST, WORKSPACE, Workspace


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


@kernel(numba.void(WORKSPACE, INT, INT, INT, INT, INT, INT))
def deepen(
    work: Workspace, own: int, enemy: int, kings: int, quiet: int, max_depth: int, enough_nodes: int
) -> None:
    """Search the root's moves ever deeper. The first `wanted_lines` of the ranking get a score and a line."""
    work.keys[MAX_PAST] = position_key(own, enemy, kings)
    work.nodes, work.depth = 0, 0
    for place in range(work.root_count):
        work.ranking[place] = place
    for below in range(max_depth):
        for place in range(work.root_count):
            root = work.roots[work.ranking[place]]
            work.played[0] = root.move
            mine, theirs, crowned = play(own, enemy, kings, root.move)
            later = quiet_after(work, kings, quiet, root.move)
            alpha, beta = -INFINITY, INFINITY
            if place >= work.wanted_lines:
                to_beat = _appeal(work.roots[work.ranking[work.wanted_lines - 1]])
                alpha = to_beat - root.bonus if abs(to_beat) < DECIDED else to_beat
                beta = alpha + 1
            score = -search(work, 1, mine, theirs, crowned, later, below, -beta, -alpha)
            if score >= beta:
                score = -search(work, 1, mine, theirs, crowned, later, below, -INFINITY, -alpha)
            if must_stop(work):
                return
            if score > alpha:
                _record(work, place, score)
        work.depth = below + 1
        last = work.roots[work.ranking[min(work.wanted_lines, work.root_count) - 1]]
        if WIN - abs(last.score) <= below or work.nodes >= enough_nodes:
            return
