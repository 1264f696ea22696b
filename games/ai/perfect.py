"""Perfect play from the tablebase."""

from collections.abc import Iterable
from typing import NamedTuple

from games.ai import shipped
from games.ai.encoding import encode_position
from games.ai.scores import WIN
from games.ai.shipped import MAX_PIECES
from games.engine import Move, State


class _Prospect(NamedTuple):
    score: int
    score_with_no_count: int
    turns_to_reset: int


def covers(state: State) -> bool:
    return len(state.position.red | state.position.black) <= MAX_PIECES


def score(state: State) -> int:
    return _prospect(state).score


def best_moves(state: State, moves: Iterable[Move]) -> tuple[list[Move], int]:
    """The quickest wins, else the draws, else the slowest losses; and their score."""
    replies = {move: (after := state.after(move), _prospect(after)) for move in moves}
    best = min(reply.score for _, reply in replies.values())
    count_presses = best < 0 and any(reply.score_with_no_count < best for _, reply in replies.values())
    if count_presses:
        # The quickest win would come too late, so head for the next reset of the count.
        wins = {
            move: (reply.turns_to_reset if after.quiet else 0, reply.score)
            for move, (after, reply) in replies.items()
            if reply.score < 0
        }
        chosen = [move for move in wins if wins[move] == min(wins.values())]
    else:
        chosen = [move for move, (_, reply) in replies.items() if reply.score == best]
    return chosen, _one_turn_earlier(best)


def _one_turn_earlier(score: int) -> int:
    """The same result as the other side sees it, one turn further from the end."""
    if score == 0:
        return 0
    return -score - 1 if score < 0 else 1 - score


def _score_of(to_end: int) -> int:
    """The tablebase stores a win in n turns as n, a loss in n as -1 - n, and a draw as 0."""
    if to_end > 0:
        return WIN - to_end
    return 0 if to_end == 0 else -1 - to_end - WIN


def _prospect(state: State) -> _Prospect:
    if state.outcome:
        result = -WIN if state.outcome.winner else 0
        return _Prospect(result, result, 0)
    # Imported late because it compiles, and the site must start even if that fails.
    from games.ai.tablebase import TABLEBASE_SIZE, index_of

    tablebase = shipped.tablebase(state.ruleset, state.draws)
    index = index_of(*encode_position(state.position))
    to_reset, to_end = int(tablebase[index]), int(tablebase[TABLEBASE_SIZE + index])
    result = _score_of(to_end)
    turns = max(to_reset, -1 - to_reset)
    limit = state.draws.quiet_limit
    return _Prospect(result if limit is None or state.quiet + turns <= limit else 0, result, turns)
