"""Alpha-beta with iterative deepening. It never evaluates while a capture is pending."""

from games.ai.bitboards import can_capture, can_step, generate, play
from games.ai.encoding import BIT_NUMBER, CAPTURED_SHIFT, ORIGIN_SHIFT, ROUTE
from games.ai.evaluate import evaluate
from games.ai.jit import INT, count_bits, helper, kernel
from games.ai.rule_of_thumb import rule_of_thumb
from games.ai.scores import DECIDED, INFINITY, WIN
from games.ai.shipped import MAX_PIECES
from games.ai.tablebase import exact_score, is_covered
from games.ai.transposition import EXACT, LOWER_BOUND, UPPER_BOUND, mix, position_key, probe, store, unpack
from games.ai.workspace import MAX_PAST, MAX_PLY, WORKSPACE, Workspace

_SELECTIVE_DEPTH = 3
_CUT_MARGIN = 30
_CUT_MARGIN_A_TURN = 3


@helper
def quiet_after(work: Workspace, kings: int, quiet: int, move: int) -> int:
    king_moved = kings >> (move >> ORIGIN_SHIFT & BIT_NUMBER) & 1
    return quiet + 1 if move <= ROUTE and (work.standard_draws or king_moved) else 0


@helper
def _is_drawn(work: Workspace, ply: int, own: int, enemy: int, quiet: int, key: int) -> bool:
    if quiet >= work.quiet_limit:
        return True
    if work.standard_draws:
        return count_bits(own) == 1 and count_bits(enemy) == 1
    # One repetition is scored as the draw: whoever allowed it can allow the next.
    back = 4
    while back <= min(quiet, MAX_PAST):
        if work.keys[MAX_PAST + ply - back] == key:
            return True
        back += 2
    return False


@helper
def _judge(work: Workspace, ply: int, own: int, enemy: int, kings: int, quiet: int) -> int:
    score = evaluate(work, own, enemy, kings) if work.expert else rule_of_thumb(work, own, enemy, kings)
    # A full board gives the opponent more ways to go wrong.
    bias = work.contempt * (count_bits(own | enemy) - MAX_PIECES) >> 2
    score += -bias if ply & 1 else bias
    # A lead fades as the draw nears, so the leader seeks to reset the count and the other to run it out.
    full = 2 * min(work.quiet_limit, 1000)
    return int(score * (full - min(quiet, 1000)) / full)


@helper
def _from_root(score: int, ply: int) -> int:
    """The search counts a forced result's turns from the root. Stored scores count from their position."""
    if abs(score) < DECIDED:
        return score
    return score - ply if score > 0 else score + ply


@helper
def _rank_moves(work: Workspace, ply: int, count: int, first: int) -> None:
    for index in range(count):
        move = work.moves[ply, index]
        rank = work.history[ply & 1, move & ROUTE] + (count_bits(move >> CAPTURED_SHIFT) << 32)
        work.order[ply, index] = 1 << 40 if move & ROUTE == first else rank


@helper
def _pick_move(work: Workspace, ply: int, start: int, count: int) -> int:
    best = start
    for index in range(start + 1, count):
        if work.order[ply, index] > work.order[ply, best]:
            best = index
    move: int = work.moves[ply, best]
    work.moves[ply, best], work.order[ply, best] = work.moves[ply, start], work.order[ply, start]
    work.moves[ply, start] = move
    return move


@helper
def _note_cutoff(work: Workspace, ply: int, index: int, depth: int) -> None:
    work.history[ply & 1, work.moves[ply, index] & ROUTE] += depth * depth
    for tried in range(index):
        work.history[ply & 1, work.moves[ply, tried] & ROUTE] -= depth * depth


@helper
def _extend_line(work: Workspace, ply: int, move: int) -> None:
    length = work.line_length[ply + 1]
    work.lines[ply, 0] = move
    for index in range(length):
        work.lines[ply, index + 1] = work.lines[ply + 1, index]
    work.line_length[ply] = length + 1


@helper
def _must_stop(work: Workspace) -> bool:
    # The first iteration always finishes, so that there is a move to play.
    return bool(work.depth > 0 and (work.stop or work.nodes >= work.node_limit))


@kernel(INT(WORKSPACE, INT, INT, INT, INT, INT, INT, INT, INT))
def _search(
    work: Workspace, ply: int, own: int, enemy: int, kings: int, quiet: int, depth: int, alpha: int, beta: int
) -> int:
    work.nodes += 1
    work.line_length[ply] = 0
    capturing = can_capture(own, enemy, kings, work.flying)
    if not capturing and not can_step(own, enemy, kings):
        return ply - WIN
    key = position_key(own, enemy, kings)
    work.keys[MAX_PAST + ply] = key
    if _is_drawn(work, ply, own, enemy, quiet, key):
        return 0
    if is_covered(work, own, enemy):
        return _from_root(exact_score(work, own, enemy, kings, quiet), ply)
    if ply >= MAX_PLY or (depth <= 0 and not capturing):
        return _judge(work, ply, own, enemy, kings, quiet)

    # Near the automatic draw, the count is part of the position.
    if work.quiet_limit - quiet <= 32:
        key = mix(key + quiet)
    depth = max(depth, 0)
    first, bound, known_depth, known = unpack(probe(work, key))
    if known_depth >= depth and beta - alpha == 1:
        known = _from_root(known, ply)
        if bound & (LOWER_BOUND if known >= beta else UPPER_BOUND):
            return known

    selective = work.expert and depth >= _SELECTIVE_DEPTH
    if selective and beta - alpha == 1 and abs(beta) < DECIDED:
        # What a shallow search finds far above beta, a deep one would too.
        raised = beta + _CUT_MARGIN + _CUT_MARGIN_A_TURN * depth
        score = _search(work, ply, own, enemy, kings, quiet, depth * 2 // 5, raised - 1, raised)
        if score >= raised:
            return score if score > DECIDED else beta

    count = generate(work, ply, own, enemy, kings)
    _rank_moves(work, ply, count, first)
    below = depth if count == 1 and capturing else depth - 1
    best, best_move, bound = -INFINITY, first, UPPER_BOUND
    for index in range(count):
        move = _pick_move(work, ply, index, count)
        mine, theirs, crowned = play(own, enemy, kings, move)
        later = quiet_after(work, kings, quiet, move)
        score = alpha + 1
        if selective and index >= 2 and not capturing:
            # Late moves are seldom best, so they must first earn a full search.
            reduced = below - 2 if index >= 6 and depth >= 5 else below - 1
            score = -_search(work, ply + 1, mine, theirs, crowned, later, reduced, -alpha - 1, -alpha)
        if index and score > alpha:
            score = -_search(work, ply + 1, mine, theirs, crowned, later, below, -alpha - 1, -alpha)
        if not index or alpha < score < beta:
            score = -_search(work, ply + 1, mine, theirs, crowned, later, below, -beta, -alpha)
        if _must_stop(work):
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            _extend_line(work, ply, move)
            if score >= beta:
                bound = LOWER_BOUND
                _note_cutoff(work, ply, index, depth)
                break
    store(work, key, best_move, bound, depth, _from_root(best, -ply))
    return best


@helper
def _promote_root_move(work: Workspace, index: int) -> None:
    move, bonus = work.moves[0, index], work.bonus[index]
    for place in range(index, 0, -1):
        work.moves[0, place], work.bonus[place] = work.moves[0, place - 1], work.bonus[place - 1]
    work.moves[0, 0], work.bonus[0] = move, bonus


@kernel(INT(WORKSPACE, INT, INT, INT, INT, INT, INT))
def deepen(
    work: Workspace, own: int, enemy: int, kings: int, quiet: int, max_depth: int, enough_nodes: int
) -> int:
    """Search the root's moves ever deeper. Leaves the best line in `work.lines[0]`; returns its score."""
    work.keys[MAX_PAST] = position_key(own, enemy, kings)
    best = 0
    for below in range(max_depth):
        to_beat = -INFINITY
        for index in range(work.root_count):
            move = work.moves[0, index]
            mine, theirs, crowned = play(own, enemy, kings, move)
            later = quiet_after(work, kings, quiet, move)
            # No bonus sways the choice among forced results.
            alpha = to_beat - work.bonus[index] if abs(to_beat) < DECIDED else to_beat
            score = alpha + 1
            if index:
                score = -_search(work, 1, mine, theirs, crowned, later, below, -alpha - 1, -alpha)
            if score > alpha:
                score = -_search(work, 1, mine, theirs, crowned, later, below, -INFINITY, -alpha)
            if _must_stop(work):
                return best
            if score > alpha:
                best = score
                to_beat = score + work.bonus[index] if abs(score) < DECIDED else score
                _extend_line(work, 0, move)
                _promote_root_move(work, index)
        work.depth = below + 1
        if WIN - abs(best) <= below or work.nodes >= enough_nodes:
            break
    return best
