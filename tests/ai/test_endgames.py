import random
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, product

import pytest

from games.ai import choose_move, perfect, shipped
from games.ai.analysis import analyse
from games.ai.scores import DECIDED, WIN
from games.engine import Draws, Game, Position, Ruleset, Side, State
from games.engine.board import CROWNING_ROW, SQUARES
from games.engine.moves import legal_moves

EVERY_TABLE = pytest.mark.parametrize(
    ("ruleset", "draws"), list(product(Ruleset, [Draws.STANDARD, Draws.TOURNAMENT]))
)


def position_of(squares, kinds, turn=Side.RED):
    """Each kind is a side and whether the piece is a king. None if a man would stand on its crowning row."""
    pieces = list(zip(squares, kinds, strict=True))
    if any(not king and square in CROWNING_ROW[side] for square, (side, king) in pieces):
        return None
    red = frozenset(square for square, (side, _) in pieces if side is Side.RED)
    kings = frozenset(square for square, (_, king) in pieces if king)
    return Position(turn, red, frozenset(squares) - red, kings)


KINDS = list(product(Side, [False, True]))


def random_states(ruleset, draws, pieces, count, most_quiet=0):
    rng = random.Random(pieces)
    while count:
        position = position_of(
            rng.sample(SQUARES, pieces), rng.choices(KINDS, k=pieces), rng.choice(list(Side))
        )
        if position and position.red and position.black:
            state = State(ruleset, draws, position, rng.randint(0, most_quiet))
            if not state.outcome:
                count -= 1
                yield state


def solve_three_pieces(ruleset, draws):
    """A plain solver on the referee alone: for each position, bit q says who wins at draw count q."""
    positions = [
        position
        for count in (1, 2, 3)
        for squares in combinations(SQUARES, count)
        for kinds in product(KINDS, repeat=count)
        for turn in Side
        if (position := position_of(squares, kinds, turn)) and position.pieces(turn.opponent)
    ]
    number = {position: index for index, position in enumerate(positions)}
    live, parents, children = (1 << draws.quiet_limit) - 1, defaultdict(list), []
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
            for quiet in {max(decided - 1, 0), min(decided, draws.quiet_limit)}:
                score = perfect.score(State(ruleset, draws, position, quiet))
                assert (score > 0, score < 0) == (wins >> quiet & 1, losses >> quiet & 1), (position, quiet)
        checked += 1
    assert checked > 400_000


@EVERY_TABLE
def test_four_pieces_agree_with_a_search_that_has_no_tables(ruleset, draws):
    decided = 0
    for state in random_states(ruleset, draws, 4, 250, most_quiet=draws.quiet_limit - 1):
        searched, looked_up = analyse(state, depth=9, expert=False).score, perfect.score(state)
        if abs(searched) > DECIDED or abs(looked_up) >= WIN - 7:
            decided += 1
            if abs(searched) < DECIDED:
                # When the count presses, the win may need a sacrifice first, and so take longer.
                searched = analyse(state, depth=21, expert=False).score
            assert (searched > DECIDED, searched < -DECIDED) == (looked_up > 0, looked_up < 0), state
    assert decided > 15


@EVERY_TABLE
def test_level_5_wins_what_the_tables_promise_even_at_the_last_moment(ruleset, draws):
    won = [state for state in random_states(ruleset, draws, 4, 120) if perfect.score(state) > 0][:15]
    assert len(won) == 15
    for start in won:
        counts = (replace(start, quiet=quiet) for quiet in reversed(range(draws.quiet_limit)))
        for state in (start, next(state for state in counts if perfect.score(state) > 0)):
            while not state.outcome:
                state = state.after(analyse(state, nodes=1).move)
            assert state.outcome.winner is start.turn, start


def test_the_longest_defence_against_two_kings():
    game = Game(draws="tournament", fen="B:WK32:BK1,K4")
    while not game.outcome:
        game.play(choose_move(game, seed=len(game.moves)))
    assert (game.outcome.winner, len(game.moves)) == ("red", 33)


def test_a_drawn_ending_is_played_without_gifts():
    game = Game(fen="B:WK32:BK1,K4")
    assert perfect.score(game.state) == 0
    while not game.outcome:
        game.play(choose_move(game, seed=len(game.moves)))
    assert game.outcome.reason == "no_capture"


def test_the_search_sees_into_the_tables():
    assert analyse(Game(draws="tournament", fen="B:WK28,K31:BK20,K23,K24").state, depth=3).score > DECIDED


def test_the_shipped_data_is_within_15_mb():
    assert sum(path.stat().st_size for path in shipped.DATA.iterdir()) < 15_000_000
