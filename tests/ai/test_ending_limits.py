"""The national games' tablebases, under each game's own limits on endings."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice, product

import numpy as np
import pytest

from games.ai import levels, perfect
from games.ai.analysis import Limit, analyse_state
from games.ai.encoding import encode_position
from games.ai.scores import PROVEN, WIN, Result, ResultIn
from games.ai.tablebase import blocks
from games.ai.tablebase.probe import exact_score
from games.ai.workspace import workspace_for
from games.engine import Draws, Game, Ruleset, Side, State
from games.engine.moves import legal_moves
from tests.support.endings import (
    KINDS,
    at_the_last_moment,
    by_material,
    position_of,
    random_states,
    turned,
    with_turns_left,
)
from tests.support.national import NATIONAL

LIMITED = [ruleset for ruleset in NATIONAL if ruleset.draw_rule(Draws.TOURNAMENT).endings]


def one_turn_earlier(ranks):
    return np.sign(ranks) - ranks


EVERY_SIZE = [*product(NATIONAL, [4]), (Ruleset.RUSSIAN, 5)]


def slow_endings(ruleset, pieces, count, seed=0):
    """With kings, and decided, but in no fewer than seven turns."""
    states = random_states(ruleset, Draws.TOURNAMENT, pieces, 1_000_000, seed=seed)
    with_kings = (
        state for state in states if all(state.position.pieces(side) & state.position.kings for side in Side)
    )
    return by_material(islice((one for one in with_kings if 0 < abs(perfect.score(one)) <= WIN - 7), count))


@pytest.mark.parametrize(
    ("ruleset", "pieces", "count"),
    [
        *((*size, 10) for size in EVERY_SIZE),
        *(pytest.param(Ruleset.RUSSIAN, pieces, 80, marks=pytest.mark.slow) for pieces in (4, 5)),
    ],
)
def test_at_any_count_a_score_follows_from_those_after_each_of_the_referees_moves(ruleset, pieces, count):
    """The counts end every line, so where this holds throughout, the scores are exact."""
    rng, results = random.Random(count), Counter()
    endings = slow_endings(ruleset, pieces, count, seed=count)
    # Most are wins, so each is also taken a turn later.
    for ending in (*endings, *(one.after(perfect.best_moves(one, one.legal_moves)[0][0]) for one in endings)):
        turns = WIN - abs(perfect.score(ending))
        for most in (turns // 2, turns + 2, 200):
            state = with_turns_left(ending, lambda limit, most=most: rng.randint(1, min(most, limit)))
            score, best = perfect.score(state), max(perfect.move_scores(state, state.legal_moves).values())
            assert score.result is best.result, state
            assert score == best or ruleset not in LIMITED, state
            results[score.result] += 1
    assert len(results) == 3


@pytest.mark.parametrize(("ruleset", "pieces"), EVERY_SIZE)
def test_no_move_wins_an_ending_that_is_called_drawn(ruleset, pieces):
    states = random_states(ruleset, Draws.TOURNAMENT, pieces, 150)
    drawn = [state for state in by_material(states) if perfect.score(state) == perfect.DRAW]
    assert len(drawn) > 10
    for state in drawn:
        assert max(perfect.move_scores(state, state.legal_moves).values()) == perfect.DRAW, state


@pytest.mark.slow
def test_two_pieces_against_a_king_agree_with_a_plain_solver_at_every_count():
    ruleset = Ruleset.RUSSIAN
    limit = ruleset.draw_rule(Draws.TOURNAMENT).endings[0]
    positions = [
        position
        for count in (1, 2, 3)
        for squares in combinations(ruleset.board.squares, count)
        for kinds in product(KINDS, repeat=count)
        if (position := position_of(squares, kinds, board=ruleset.board))
        and position.black
        and (count < 3 or limit.covers(position, ruleset.board))
    ]
    number = {turned(position, ruleset.board): index for index, position in enumerate(positions)}
    origin, target, goes_on = np.array(
        [
            (index, number[after], limit.count_after(0, position, move, after, ruleset.board))
            for index, position in enumerate(positions)
            for move in legal_moves(position, ruleset)
            for after in [position.after(move)]
        ]
    ).T
    movers, starts = np.unique(origin, return_index=True)
    # A column for each count. In the last, the game is drawn unless it is lost.
    ranks = np.full((len(positions), limit.turns + 1), -WIN, np.int16)
    ranks[movers] = 0
    while True:
        replies = np.where(goes_on[:, None], ranks[target, 1:], ranks[target, :1])
        best = np.maximum.reduceat(one_turn_earlier(replies), starts)
        if np.array_equal(best, ranks[movers, :-1]):
            break
        ranks[movers, :-1] = best
    decided = np.flatnonzero(ranks[:, 0])
    assert np.count_nonzero(ranks[decided, -2] == 0) > 1_000
    for index in {*decided[::7], *range(0, len(positions), 53)}:
        fresh = State(ruleset, Draws.TOURNAMENT, positions[index])
        for count in {0, index % limit.turns * limit.covers(fresh.position, ruleset.board)}:
            state = replace(fresh, ending_counts=(count,) if count else ())
            assert perfect.score(state) == ranks[index, count], state


@pytest.mark.parametrize(("ruleset", "pieces"), EVERY_SIZE)
def test_level_5_wins_at_the_last_moment_against_any_defence(ruleset, pieces):
    rng = random.Random(0)
    for ending in slow_endings(ruleset, pieces, 2):
        winner = ending.turn if perfect.score(ending).is_win else ending.turn.opponent
        state = at_the_last_moment(ending)
        while not state.outcome:
            longest = perfect.best_moves(state, state.legal_moves)[0]
            defence = rng.choice(longest if rng.random() < 0.8 else state.legal_moves)
            state = state.after(levels.move_for(state, 5, seed=0) if state.turn is winner else defence)
        assert state.outcome.winner is winner, ending


def test_the_results_that_a_search_reads_agree_with_the_russian_lengths():
    states = by_material(random_states(Ruleset.RUSSIAN, Draws.TOURNAMENT, 5, 60))
    expected = [perfect.score(state).result for state in states]
    work = workspace_for(Ruleset.RUSSIAN, Draws.TOURNAMENT)
    with blocks.attached(work, Ruleset.RUSSIAN, Draws.TOURNAMENT):
        ranks = [exact_score(work, 0, *encode_position(one.position, one.ruleset)) for one in states]
    assert [Result(np.sign(rank)) for rank in ranks] == expected
    assert {PROVEN, 0, -PROVEN} <= set(ranks)


def test_a_slow_russian_win_is_a_brazilian_draw():
    """A king and two men need more than Brazil's 16 moves to catch this king."""
    russian, brazilian = (Game(name, fen="W:WK2,25,28:BK1").state for name in ("russian", "brazilian"))
    assert analyse_state(russian, Limit(nodes=1_000)).score == ResultIn(Result.WIN, 59)
    assert analyse_state(brazilian, Limit(nodes=1_000)).score == perfect.DRAW


def test_a_king_must_be_driven_off_the_long_diagonal_in_time():
    fresh = Game("russian", fen="W:WK4,8,12:BK15").state
    in_time, too_late = (replace(fresh, ending_counts=(0, held)) for held in (5, 6))
    assert analyse_state(in_time, Limit(nodes=1_000)).score == ResultIn(Result.WIN, 29)
    assert analyse_state(too_late, Limit(nodes=1_000)).score == perfect.DRAW
