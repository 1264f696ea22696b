"""What the tablebase says of a game's state, with its draw counts."""

from collections.abc import Iterable
from typing import NamedTuple

from games.ai.encoding import encode_position
from games.ai.scores import Proven, Result, ResultIn, Score
from games.ai.tablebase import files
from games.ai.tablebase.material import timed_pieces
from games.engine import Move, State

DRAW = Proven(Result.DRAW)


class _Prospect(NamedTuple):
    score: Score
    score_with_no_count: Score
    turns_to_reset: int


def covers(state: State) -> bool:
    """The tablebase knows who wins."""
    return state.position.piece_count <= files.most_pieces(state.ruleset)


def is_timed(state: State) -> bool:
    """The tablebase knows how long the win takes, too."""
    return state.position.piece_count <= timed_pieces(state.ruleset) and covers(state)


def score(state: State) -> Score:
    return _prospect(state).score


def turns_to_reset(state: State) -> int:
    """With best play, until the draw count is reset or the game ends. It is 0 in a drawn position."""
    return _prospect(state).turns_to_reset


def move_scores(state: State, moves: Iterable[Move]) -> dict[Move, Score]:
    return {move: _one_turn_earlier(score(state.after(move))) for move in moves}


def best_moves(state: State, moves: Iterable[Move]) -> tuple[list[Move], Score]:
    """The quickest wins, else the draws, else the slowest losses; and their score.

    Where the turns to the end are not known, or are too many, it goes by the turns to the next reset of the
    draw count. Each reset is a step that cannot be taken back, so that wins too.
    """
    replies = {move: (after := state.after(move), _prospect(after)) for move in moves}
    best = min(reply.score for _, reply in replies.values())
    count_presses = best.is_loss and any(reply.score_with_no_count < best for _, reply in replies.values())
    if best == DRAW or (is_timed(state) and not count_presses):
        return [move for move, (_, reply) in replies.items() if reply.score == best], _one_turn_earlier(best)
    haste = 1 if best.is_loss else -1
    costs = {
        move: (haste * reply.turns_to_reset if after.quiet else 0, reply.score)
        for move, (after, reply) in replies.items()
        if reply.score.is_loss == best.is_loss
    }
    least = min(costs.values())
    chosen = [move for move, cost in costs.items() if cost == least]
    # With more pieces, a move whose length is known may be slower than one whose length is not.
    return chosen, _one_turn_earlier(best) if is_timed(state) else Proven(Result(haste))


def _one_turn_earlier(score: Score) -> Score:
    """The same result as the other side sees it, one turn further from the end."""
    return ResultIn(Result(-score.result), score.turns + 1) if isinstance(score, ResultIn) else -score


def _prospect(state: State) -> _Prospect:
    if state.outcome:
        final = ResultIn(Result.LOSS, 0) if state.outcome.winner else DRAW
        return _Prospect(final, final, 0)
    # Imported late because they compile, and the site must start even if that fails.
    from games.ai.tablebase import blocks, counts, probe, proof, resets
    from games.ai.workspace import workspace_for

    work, position = workspace_for(state.ruleset, state.draws), encode_position(state.position, state.ruleset)
    work["timed_pieces"] = timed_pieces(state.ruleset)
    with blocks.attached(work, state.ruleset, state.draws):
        rank = probe.exact_score(work, 0, *position)
        if rank == 0:
            return _Prospect(DRAW, DRAW, 0)
        turns = resets.turns_to_reset(work, 0, *position)
        if state.draw_rule.endings:
            limits = counts.limits_of(state.ruleset, state.draws)
            rank = proof.score_in_time(work, limits, *position, *counts.encode_counts(state))
            # Its length allows for every count, so the quickest way is always in time.
            in_time = Score.from_rank(rank) if rank else DRAW
            return _Prospect(in_time, in_time, turns if rank else 0)
    result, limit = Score.from_rank(rank), state.quiet_limit
    return _Prospect(result if limit is None or state.quiet + turns <= limit else DRAW, result, turns)
