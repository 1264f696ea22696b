from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from games.ai import choose_move, folders, perfect
from games.ai.analysis import Limit, Options, analyse_state
from games.ai.encoding import encode_position
from games.ai.scores import WIN, Proven, Result, ResultIn
from games.ai.tablebase import blocks, files
from games.ai.tablebase.probe import exact_score
from games.ai.tablebase.resets import turns_to_reset
from games.ai.tuning import NO_PRUNING
from games.ai.workspace import workspace_for
from games.engine import Draws, Game, Ruleset, State
from games.engine.moves import legal_moves
from tests.support.endings import (
    BOARD,
    KINDS,
    at_the_last_moment,
    by_material,
    position_of,
    random_states,
    turned,
)

PLAIN = Options(network=False, tablebase_pieces=0, tuning=NO_PRUNING)
# test_ending_limits.py has the national games.
OWN_RULESETS = [ruleset for ruleset in Ruleset if files.can_grow(ruleset)]
EVERY_TABLE = pytest.mark.parametrize(
    ("ruleset", "draws"), [(ruleset, draws) for ruleset in OWN_RULESETS for draws in ruleset.draws]
)


def three_piece_moves(ruleset):
    """The positions with Red to move. For each move: from which, to which, if it captures, if by a man."""
    positions = [
        position
        for count in (1, 2, 3)
        for squares in combinations(BOARD.squares, count)
        for kinds in product(KINDS, repeat=count)
        if (position := position_of(squares, kinds)) and position.black
    ]
    number = {turned(position): index for index, position in enumerate(positions)}
    moves = [
        (index, number[position.after(move)], bool(move.captured), move.origin not in position.kings)
        for index, position in enumerate(positions)
        for move in legal_moves(position, ruleset)
    ]
    return positions, np.array(moves).T


def solve(positions, moves, draws, limit):
    """By the referee's moves alone: the turns of the count that each position needs to be won, or lost."""
    origin, target, captures, by_man = moves
    resets = (captures | by_man if draws is Draws.TOURNAMENT else captures).astype(bool)
    stuck = np.bincount(origin, minlength=len(positions)) == 0
    one_each = np.array([len(one.red) == len(one.black) == 1 for one in positions]) & (
        draws is Draws.STANDARD
    )
    never = limit + 1
    to_win, to_lose = np.full(len(positions), never), np.where(stuck, 0, never)

    def one_turn_earlier(needed):
        later = needed[target]
        return np.where((later == never) | one_each[origin], never, np.where(resets, 1, later + 1))

    while True:
        wins, losses = np.full(len(positions), never), np.zeros(len(positions), int)
        np.minimum.at(wins, origin, one_turn_earlier(to_lose))
        np.maximum.at(losses, origin, one_turn_earlier(to_win))
        if np.array_equal(wins, to_win) and np.array_equal(losses, to_lose):
            return to_win, to_lose
        to_win, to_lose = wins, losses


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", OWN_RULESETS)
def test_three_pieces_agree_with_a_plain_solver(ruleset):
    positions, moves = three_piece_moves(ruleset)
    assert len(positions) > 200_000
    codes = [encode_position(position, ruleset) for position in positions]
    for draws, rule in ruleset.draws.items():
        limit = rule.quiet_limit
        to_win, to_lose = solve(positions, moves, draws, limit)
        results = ((to_win <= limit).astype(int) - (to_lose <= limit)).tolist()
        turns = np.minimum(to_win, to_lose).tolist()
        # Every position straight from the kernels, which is many times quicker than `perfect`.
        work = workspace_for(ruleset, draws)
        with blocks.attached(work, ruleset, draws):
            for position, code, result, needed in zip(positions, codes, results, turns, strict=True):
                rank = exact_score(work, 0, *code)
                assert (rank > 0) - (rank < 0) == result, position
                assert not (result and position.red) or turns_to_reset(work, 0, *code) == needed, position
        for index in range(0, len(positions), 53):
            position, last = positions[index], limit - turns[index]
            # The last count at which it is decided, and the first at which it is not.
            for seen, quiet in product((position, turned(position)), {max(last, 0), min(last + 1, limit)}):
                score = perfect.score(State(ruleset, draws, seen, quiet))
                assert score.is_win - score.is_loss == results[index] * (quiet <= last), (seen, quiet)


def at_any_count(ruleset, draws, pieces, count, seed=None):
    most_quiet = ruleset.draws[draws].quiet_limit - 1
    return by_material(random_states(ruleset, draws, pieces, count, most_quiet, seed))


@EVERY_TABLE
@pytest.mark.parametrize("pieces", [4, pytest.param(5, marks=pytest.mark.slow)])
def test_the_tables_agree_with_a_search_that_has_none(ruleset, draws, pieces):
    decided = 0
    for state in at_any_count(ruleset, draws, pieces, 250):
        searched, looked_up = analyse_state(state, Limit(depth=9), options=PLAIN).score, perfect.score(state)
        if searched.is_win or searched.is_loss or abs(looked_up) >= WIN - 7:
            decided += 1
            if not (searched.is_win or searched.is_loss):
                # When the count presses, the win may need a sacrifice first, and so take longer.
                searched = analyse_state(state, Limit(depth=21), options=PLAIN).score
            assert (searched.is_win, searched.is_loss) == (looked_up.is_win, looked_up.is_loss), state
    assert decided > 15


@EVERY_TABLE
@pytest.mark.parametrize("count", [500, pytest.param(8_000, marks=pytest.mark.slow)])
def test_five_pieces_agree_with_a_look_one_move_ahead(ruleset, draws, count):
    """At any draw count, so a win that the count would stop is found out."""
    results = Counter()
    for state in at_any_count(ruleset, draws, 5, count, seed=count):
        replies = [perfect.score(state.after(move)) for move in state.legal_moves]
        expected = (any(one.is_loss for one in replies), all(one.is_win for one in replies))
        score = perfect.score(state)
        assert (score.is_win, score.is_loss) == expected, state
        results[expected] += 1
    assert len(results) == 3


@EVERY_TABLE
@pytest.mark.parametrize("pieces", [4, pytest.param(5, marks=pytest.mark.slow)])
def test_level_5_wins_what_the_tables_promise_even_at_the_last_moment(ruleset, draws, pieces):
    quiet = (
        state for state in random_states(ruleset, draws, pieces, 900) if not state.legal_moves[0].captured
    )
    won = [state for state in quiet if perfect.score(state).is_win][:15]
    assert len(won) == 15
    for start in won:
        for state in (start, at_the_last_moment(start)):
            while not state.outcome:
                defends = state.turn is not start.turn
                best = perfect.best_moves(state, state.legal_moves)[0][0]
                state = state.after(best if defends else analyse_state(state, Limit(nodes=2_000)).move)
            assert state.outcome.winner is start.turn, start


def test_a_win_that_the_count_would_stop_is_a_draw():
    three_against_two = Game(draws="standard", fen="B:WK28,K31:BK15,K18,K19").state
    in_time = at_the_last_moment(three_against_two)
    too_late = replace(in_time, quiet=in_time.quiet + 1)
    assert analyse_state(in_time, Limit(nodes=10_000)).score.is_win
    assert analyse_state(too_late, Limit(nodes=10_000)).score == Proven(Result.DRAW)


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        pytest.param("W:WK23,K27:B12,K28", Result.WIN, id="First Position"),
        pytest.param("B:WK22,K23:B13,K14,K15", Result.DRAW, id="Payne's Draw"),
    ],
)
def test_classic_endings_are_proven(fen, result):
    assert analyse_state(Game(draws="tournament", fen=fen).state, Limit(nodes=1_000)).score.result is result


def test_the_longest_defence_against_two_kings():
    game = Game(draws="tournament", fen="B:WK32:BK1,K4")
    assert perfect.score(game.state) == ResultIn(Result.WIN, 33)
    while not game.outcome:
        game.play(choose_move(game, seed=len(game.moves)))
    assert (game.outcome.winner, len(game.moves)) == ("red", 33)


@pytest.mark.parametrize("fen", ["B:WK32:BK1,K4", "B:WK28,K32:BK1,K3,K4"])
def test_a_drawn_ending_is_played_without_gifts(fen):
    game = Game(fen=fen)
    assert perfect.score(game.state) == perfect.DRAW
    while not game.outcome:
        game.play(choose_move(game, seed=len(game.moves)))
    assert game.outcome.reason == "no_capture"


def test_the_search_sees_into_the_tables():
    four_against_two = Game(draws="tournament", fen="B:WK28,K31:BK1,K20,K23,K24").state
    assert analyse_state(four_against_two, Limit(depth=3)).score.is_win
    assert not analyse_state(four_against_two, Limit(depth=3), options=PLAIN).score.is_win


def test_the_shipped_data_is_within_75_mb_and_no_file_is_over_10():
    """The package must stay under 80 MB."""
    sizes = [path.stat().st_size for path in folders.SHIPPED.rglob("*") if path.is_file()]
    assert sum(sizes) < 75_000_000
    assert max(sizes) < 10_000_000
