from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, product

import pytest

from games.ai import choose_move, folders, perfect
from games.ai.analysis import Limit, Options, analyse
from games.ai.scores import WIN, Proven, Result, ResultIn
from games.ai.tuning import NO_PRUNING
from games.engine import Draws, Game, Ruleset, Side, State
from games.engine.moves import legal_moves
from tests.support.endings import BOARD, KINDS, position_of, random_states

PLAIN = Options(network=False, tablebase_pieces=0, tuning=NO_PRUNING)
EVERY_TABLE = pytest.mark.parametrize(
    ("ruleset", "draws"), list(product(Ruleset, [Draws.STANDARD, Draws.TOURNAMENT]))
)


def solve_three_pieces(ruleset, draws):
    """A plain solver on the referee alone: for each position, bit q says who wins at draw count q."""
    positions = [
        position
        for count in (1, 2, 3)
        for squares in combinations(BOARD.squares, count)
        for kinds in product(KINDS, repeat=count)
        for turn in Side
        if (position := position_of(squares, kinds, turn)) and position.pieces(turn.opponent)
    ]
    number = {position: index for index, position in enumerate(positions)}
    live, parents, children = (1 << ruleset.draws[draws].quiet_limit) - 1, defaultdict(list), []
    wins, losses = [0] * len(positions), [0] * len(positions)
    for index, position in enumerate(positions):
        moves = legal_moves(position, ruleset)
        if not moves:
            losses[index] = 2 * live + 1
        if draws is Draws.STANDARD and len(position.red) == len(position.black) == 1:
            moves = []
        men_reset = draws is Draws.TOURNAMENT
        children.append(
            [
                (number[position.after(m)], m.captured or (men_reset and m.origin not in position.kings))
                for m in moves
            ]
        )
        for child, _ in children[-1]:
            parents[child].append(index)
    changed = {index for index, lost in enumerate(losses) if lost}
    while changed:
        affected, changed = {parent for child in changed for parent in parents[child]}, set()
        for index in affected:
            won, lost = 0, live
            for child, resets in children[index]:
                won |= live * (losses[child] & 1) if resets else losses[child] >> 1
                lost &= live * (wins[child] & 1) if resets else wins[child] >> 1
            if (won, lost) != (wins[index], losses[index]):
                wins[index], losses[index] = won, lost
                changed.add(index)
    return zip(positions, wins, losses, strict=True)


@pytest.mark.slow
@EVERY_TABLE
def test_three_pieces_agree_with_a_plain_solver(ruleset, draws):
    checked = 0
    for position, wins, losses in solve_three_pieces(ruleset, draws):
        if position.turn is Side.RED or checked % 7 == 0:
            decided = (wins | losses).bit_length()
            # The last count at which it is decided, and the first at which it is not.
            for quiet in {max(decided - 1, 0), min(decided, ruleset.draws[draws].quiet_limit)}:
                score = perfect.score(State(ruleset, draws, position, quiet))
                assert (score.is_win, score.is_loss) == (wins >> quiet & 1, losses >> quiet & 1), (
                    position,
                    quiet,
                )
        checked += 1
    assert checked > 400_000


@EVERY_TABLE
@pytest.mark.parametrize("pieces", [4, pytest.param(5, marks=pytest.mark.slow)])
def test_the_tables_agree_with_a_search_that_has_none(ruleset, draws, pieces):
    decided = 0
    for state in random_states(ruleset, draws, pieces, 250, most_quiet=ruleset.draws[draws].quiet_limit - 1):
        searched, looked_up = analyse(state, Limit(depth=9), options=PLAIN).score, perfect.score(state)
        if searched.is_win or searched.is_loss or abs(looked_up.rank) >= WIN - 7:
            decided += 1
            if not (searched.is_win or searched.is_loss):
                # When the count presses, the win may need a sacrifice first, and so take longer.
                searched = analyse(state, Limit(depth=21), options=PLAIN).score
            assert (searched.is_win, searched.is_loss) == (looked_up.is_win, looked_up.is_loss), state
    assert decided > 15


@EVERY_TABLE
@pytest.mark.parametrize("count", [500, pytest.param(25_000, marks=pytest.mark.slow)])
def test_five_pieces_agree_with_a_look_one_move_ahead(ruleset, draws, count):
    """At any draw count, so a win that the count would stop is found out."""
    results = Counter()
    for state in random_states(
        ruleset, draws, 5, count, most_quiet=ruleset.draws[draws].quiet_limit - 1, seed=count
    ):
        replies = [perfect.score(state.after(move)) for move in state.legal_moves]
        expected = (any(one.is_loss for one in replies), all(one.is_win for one in replies))
        score = perfect.score(state)
        assert (score.is_win, score.is_loss) == expected, state
        results[expected] += 1
    assert len(results) == 3


def last_moment(start):
    counts = (replace(start, quiet=quiet) for quiet in reversed(range(start.quiet_limit)))
    return next(state for state in counts if perfect.score(state).is_win)


@EVERY_TABLE
@pytest.mark.parametrize("pieces", [4, pytest.param(5, marks=pytest.mark.slow)])
def test_level_5_wins_what_the_tables_promise_even_at_the_last_moment(ruleset, draws, pieces):
    quiet = (
        state for state in random_states(ruleset, draws, pieces, 900) if not state.legal_moves[0].captured
    )
    won = [state for state in quiet if perfect.score(state).is_win][:15]
    assert len(won) == 15
    for start in won:
        for state in (start, last_moment(start)):
            while not state.outcome:
                defends = state.turn is not start.turn
                best = perfect.best_moves(state, state.legal_moves)[0][0]
                state = state.after(best if defends else analyse(state, Limit(nodes=2_000)).move)
            assert state.outcome.winner is start.turn, start


def test_a_win_that_the_count_would_stop_is_a_draw():
    three_against_two = Game(draws="standard", fen="B:WK28,K31:BK15,K18,K19").state
    in_time = last_moment(three_against_two)
    too_late = replace(in_time, quiet=in_time.quiet + 1)
    assert analyse(in_time, Limit(nodes=10_000)).score.is_win
    assert analyse(too_late, Limit(nodes=10_000)).score == Proven(Result.DRAW)


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        pytest.param("W:WK23,K27:B12,K28", Result.WIN, id="First Position"),
        pytest.param("B:WK22,K23:B13,K14,K15", Result.DRAW, id="Payne's Draw"),
    ],
)
def test_classic_endings_are_proven(fen, result):
    assert analyse(Game(draws="tournament", fen=fen).state, Limit(nodes=1_000)).score.result is result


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
    assert analyse(four_against_two, Limit(depth=3)).score.is_win
    assert not analyse(four_against_two, Limit(depth=3), options=PLAIN).score.is_win


def test_the_shipped_data_is_within_30_mb_and_no_file_is_over_10():
    sizes = [path.stat().st_size for path in folders.SHIPPED.rglob("*") if path.is_file()]
    assert sum(sizes) < 30_000_000
    assert max(sizes) < 10_000_000
