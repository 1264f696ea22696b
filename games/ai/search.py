"""Alpha-beta below the root. It never evaluates while a capture is pending."""

from games.ai import pruning
from games.ai.bitboards import can_capture, can_step, play, quiet_after
from games.ai.evaluate import static_score
from games.ai.generation import add_captures, add_quiet_moves, lone_jump
from games.ai.jit import INT, assume, count_bits, helper, kernel, read_int64, write_int64
from games.ai.ordering import note_cutoff, pick_move, put_off, rank_moves
from games.ai.scores import DECIDED, INFINITY, WIN
from games.ai.tablebase.probe import exact_score
from games.ai.transposition import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    mark_of,
    mix,
    position_key,
    prefetch,
    probe,
    store,
    unpack,
)
from games.ai.workspace import MAX_PAST, MAX_PLY, WORKSPACE, Workspace

# From this depth, threads divide the moves between them.
_SHARED_DEPTH = 7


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
def _from_root(score: int, ply: int) -> int:
    """The search counts a forced result's turns from the root. Stored scores count from their position."""
    if abs(score) < DECIDED:
        return score
    return score - ply if score > 0 else score + ply


@helper
def _score_in(entry: int, ply: int) -> int:
    return _from_root(unpack(entry)[3], ply)


@helper
def _settles(entry: int, ply: int, depth: int, beta: int) -> bool:
    """Whether the table's entry already says on which side of beta the score lies."""
    _, bound, known_depth, _ = unpack(entry)
    return bool(
        known_depth >= depth and bound & (LOWER_BOUND if _score_in(entry, ply) >= beta else UPPER_BOUND)
    )


@helper
def _extend_line(work: Workspace, ply: int, move: int) -> None:
    length = work.line_length[ply + 1]
    work.lines[ply, 0] = move
    index = 0
    while index < length:
        work.lines[ply, index + 1] = work.lines[ply + 1, index]
        index += 1
    work.line_length[ply] = length + 1


@helper
def must_stop(work: Workspace) -> bool:
    # The first iteration always finishes, so that there is a move to play.
    return bool(work.depth > 0 and (work.stop or work.nodes >= work.node_limit))


@helper
def _known_result(work: Workspace, ply: int, own: int, enemy: int, kings: int) -> int:
    score = exact_score(work, ply, own, enemy, kings)
    if score == 0 and work.standard_draws:
        # Many of these are drawn only by the count, so a piece is still worth keeping.
        return int(1 + work.draw_aversion) * (count_bits(own) - count_bits(enemy))
    return _from_root(score, ply)


@kernel(INT(WORKSPACE, INT, INT, INT, INT, INT, INT, INT, INT))
def search(
    work: Workspace, ply: int, own: int, enemy: int, kings: int, quiet: int, depth: int, alpha: int, beta: int
) -> int:
    """A depth of 0 is the horizon. Below it, a doubt has been looked into already."""
    assume(ply >= 0)
    assume(ply <= MAX_PLY)
    position = position_key(own, enemy, kings)
    # Near the automatic draw, the count is part of the position.
    key = mix(position + quiet) if work.quiet_limit - quiet <= 32 else position
    key ^= work.side_key * (ply & 1)
    prefetch(work, position, key, depth)
    work.nodes += 1
    work.line_length[ply] = 0
    work.keys[MAX_PAST + ply] = position
    capturing = can_capture(work, own, enemy, kings)
    if not capturing and not can_step(own, enemy, kings):
        return ply - WIN
    if _is_drawn(work, ply, own, enemy, quiet, position):
        return int(work.draw_aversion if ply & 1 else -work.draw_aversion)
    if count_bits(own | enemy) <= work.tablebase_pieces:
        return _known_result(work, ply, own, enemy, kings)
    # Mate distance pruning: no result from here could come sooner than the one that is known.
    if alpha >= WIN - ply - 1:
        return alpha
    if beta <= ply + 2 - WIN:
        return beta

    is_principal, may_prune = beta - alpha > 1, pruning.may_prune(work, alpha, beta)
    static, upside, count = beta, 0, 0
    if capturing and ply < MAX_PLY:
        move = lone_jump(work, own, enemy, kings)
        if not move:
            count = add_captures(work, ply, own, enemy, kings)
            move = work.moves[ply, 0] * (count == 1)
        if move:
            # A forced capture costs no depth, and is not worth an entry in the table.
            mine, theirs, crowned = play(own, enemy, kings, move)
            later = quiet_after(work, kings, quiet, move)
            score = -search(work, ply + 1, mine, theirs, crowned, later, depth, -beta, -alpha)
            if is_principal:
                _extend_line(work, ply, move)
            return score
    else:
        static, downside, upside = static_score(work, ply, own, enemy, kings, quiet, position)
        if depth < work.tuning.horizon or ply >= MAX_PLY:
            return static
        if depth == 0 and not pruning.is_in_doubt(work, static, downside, upside, alpha, beta):
            return static
        if may_prune and pruning.is_far_above(work, depth, static - beta, downside):
            return (2 * static + beta) // 3
        if may_prune and pruning.is_far_below(work, depth, alpha - static, upside):
            return alpha

    entry = probe(work, position, key, depth)
    if not is_principal and _settles(entry, ply, depth, beta):
        return _score_in(entry, ply)
    first, bound, known_depth, known = unpack(entry)
    if may_prune and pruning.is_clear_enough(work, bound, known, max(depth - known_depth, 0), beta):
        return beta if known >= beta else alpha
    if not capturing:
        count = add_quiet_moves(work, ply, own, enemy, kings)
    rank_moves(work, ply, count, first, own, enemy)

    below = depth if capturing and depth == 0 else depth - 1
    base = pruning.base_reduction(work, alpha - static, upside, first)
    best, best_move, bound = -INFINITY, first, UPPER_BOUND
    index = 0
    while index < count:
        assume(index >= 0)
        move, marked = pick_move(work, ply, index, count), 0
        if work.is_shared and index and depth >= _SHARED_DEPTH:
            # Another thread may have finished this position meanwhile.
            entry = probe(work, position, key, depth)
            if not is_principal and _settles(entry, ply, depth, beta):
                return _score_in(entry, ply)
            marked, mark = mark_of(work, key, move)
            if read_int64(marked) == mark and put_off(work, ply, index):
                continue
            write_int64(marked, mark)
        mine, theirs, crowned = play(own, enemy, kings, move)
        later = quiet_after(work, kings, quiet, move)
        # A move must beat alpha at a reduced depth, then at the full one, before it gets the full window.
        reduction = 0 if capturing else pruning.reduction(work, base, depth, index)
        tried, ceiling = max(below - reduction, 0) if reduction else below, alpha + 1 if index else beta
        while True:
            score = -search(work, ply + 1, mine, theirs, crowned, later, tried, -ceiling, -alpha)
            if score <= alpha or (tried == below and (ceiling == beta or score >= beta)):
                break
            tried, ceiling = below, beta if tried == below else ceiling
        if marked:
            write_int64(marked, 0)
        if must_stop(work):
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            if is_principal:
                _extend_line(work, ply, move)
            if score >= beta:
                bound = LOWER_BOUND
                note_cutoff(work, ply, index, depth, own, enemy)
                break
        index += 1
    if depth >= 0:
        store(work, position, key, best_move, bound, depth, _from_root(best, -ply))
    return best
