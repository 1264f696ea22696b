"""Finds puzzles in the AI's own games, and adds them to the shipped ones until every quota is filled.

python -m games.study.learn.puzzles.mining american
"""

import argparse
import json
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from games.ai import can_play, levels, tactics
from games.ai.analysis import Limit, Options, analyse
from games.ai.scores import Value
from games.ai.tuning import NO_PRUNING
from games.engine import Draws, Move, Ruleset, State
from games.study.learn.puzzles import data_path, of_ruleset
from games.study.learn.puzzles.judging import Grade, Puzzle, Theme

QUOTAS = {
    Theme.BEST_CAPTURE: 140,
    Theme.TWO_FOR_ONE: 240,
    Theme.THREE_FOR_TWO: 130,
    Theme.BREAKTHROUGH: 120,
    Theme.BLOCKADE: 50,
    Theme.COMBINATION: 190,
    Theme.DEFENCE: 160,
}
HARD_QUOTA = 170
# By the pieces taken and given.
_SHOTS = {(2, 1): Theme.TWO_FOR_ONE, (3, 2): Theme.THREE_FOR_TWO}
# A position goes on to the next search only if it passes this one.
NODES = (1_000, 10_000, 100_000, 500_000)
# What the first move must reach, and what no other may. A defence has the same, less than 0.
WINNING = Value(110)
NOT_WINNING = Value(45)
_LONGEST_GAME = 120
_LONGEST_SOLUTION = 7
_FEWEST_DEFENDING_MOVES = 4

# As a person calculates: every move is looked at, and a position is judged by rules of thumb.
_PLAIN_SEARCH = Options(network=False, tablebase_pieces=0, tuning=NO_PRUNING)
_MOST_NODES = 50_000
_MOST_DEPTH = 20
# A search that finds the move at one depth and drops it at the next was lucky.
_DEPTHS_IN_A_ROW = 3
_LEAST_RATING = 300
_POINTS_A_DOUBLING = 150
_MOST_RATING = 2400

Point = tuple[Theme, tuple[Move, ...]]


def classify(state: State, line: tuple[Move, ...]) -> Point | None:
    """A winning line's theme, and the line as far as its point, which ends on the solver's move."""
    gain = tactics.material_gain(state, line)
    won = gain.line if gain else ()
    if line[0].captured:
        return (Theme.BEST_CAPTURE, won) if len(won) == 1 else None
    if len(blocked := tactics.blockade(state, line)) >= 3:
        return Theme.BLOCKADE, blocked
    if len(line) < 3 or len(won) > _LONGEST_SOLUTION or (won and len(won) % 2 == 0):
        return None
    if not line[1].captured:
        is_blockade = tactics.has_no_safe_move(state.after(line[0]))
        return (Theme.BLOCKADE if is_blockade else Theme.COMBINATION, won) if won else None
    run = tactics.first_crowning(line[:_LONGEST_SOLUTION])
    is_first_king = not state.position.kings & state.position.pieces(state.turn)
    if run and is_first_king and not tactics.first_crowning(run, by_mover=False) and won in ((), run):
        return Theme.BREAKTHROUGH, run
    return (_SHOTS.get((gain.taken, gain.given), Theme.COMBINATION), won) if gain else None


def examine(state: State, nodes: int) -> Point | None:
    """If one first move wins and no other does, or one holds and every other loses."""
    found = analyse(state, Limit(nodes))
    others = {move: 0 for move in state.legal_moves if move != found.move}
    if found.score >= WINNING:
        point = classify(state, found.line)
        return point if point and analyse(state, Limit(nodes), bonuses=others).score <= NOT_WINNING else None
    can_choose = len(state.legal_moves) >= _FEWEST_DEFENDING_MOVES and not found.move.captured
    if can_choose and -NOT_WINNING <= found.score <= NOT_WINNING:
        is_only_move = analyse(state, Limit(nodes), bonuses=others).score <= -WINNING
        if is_only_move and all(_loses_material(state.after(move), nodes) for move in others):
            return Theme.DEFENCE, (found.move,)
    return None


def _loses_material(reached: State, nodes: int) -> bool:
    """So that every wrong answer has a refutation that the board can show."""
    limit = Limit(min(nodes, NODES[2]))
    return not reached.outcome and bool(tactics.material_gain(reached, analyse(reached, limit).line))


def seed_rating(state: State, move: Move) -> int:
    """A puzzle's first rating, from the weakest search that solves it."""
    solved: list[int] = []
    for depth in range(1, _MOST_DEPTH + 1):
        found = analyse(state, Limit(_MOST_NODES, depth), options=_PLAIN_SEARCH)
        solved = [*solved, found.nodes] if found.move == move else []
        if len(solved) == _DEPTHS_IN_A_ROW or found.nodes >= _MOST_NODES:
            break
    nodes = solved[0] if solved else _MOST_NODES
    rating = _LEAST_RATING + _POINTS_A_DOUBLING * math.log2(max(1, nodes))
    return min(_MOST_RATING, int(round(rating, -1)))


def candidates(ruleset: Ruleset, rng: random.Random) -> Iterator[State]:
    """The positions one move off an even game between two weak levels."""
    state, level = State.start(ruleset, Draws.TOURNAMENT), rng.choice((2, 3))
    for turn in range(_LONGEST_GAME):
        if state.outcome or state.quiet > 8:
            return
        if turn >= 8 and abs(len(state.position.red) - len(state.position.black)) <= 1:
            for move in state.legal_moves:
                reached = State(ruleset, Draws.TOURNAMENT, state.after(move).position)
                position = reached.position
                is_ahead = len(position.pieces(reached.turn)) > len(position.pieces(reached.turn.opponent))
                if not is_ahead and len(reached.legal_moves) > (2 if tactics.is_settled(reached) else 1):
                    yield reached
        state = state.after(levels.move_for(state, level, rng.getrandbits(32)))


def _puzzle_from(state: State, themes: set[Theme], hard_themes: set[Theme]) -> Puzzle | None:
    """One of `themes`, or a hard one of `hard_themes`."""
    for nodes in NODES:
        point = examine(state, nodes)
        if not point or point[0] not in themes | hard_themes:
            return None
        theme, solution = point
        if nodes > NODES[0]:
            rating = seed_rating(state, solution[0])
            puzzle = Puzzle(state.ruleset, state.fen, list(map(str, solution)), theme, rating)
            if theme not in themes and puzzle.grade is not Grade.HARD:
                return None
    return puzzle


def mine(ruleset: Ruleset, seed: int, shipped: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """New puzzles, until every quota is filled."""
    rng, found = random.Random(seed), {one.fen: one for one in shipped}
    with tqdm(unit="puzzle") as progress:
        while True:
            wanted = Counter(QUOTAS) - Counter(one.theme for one in found.values())
            hard_wanted = max(0, HARD_QUOTA - sum(one.grade is Grade.HARD for one in found.values()))
            if not (wanted or hard_wanted):
                return
            progress.set_postfix(hard=hard_wanted, themed=wanted.total(), refresh=False)
            themes, hard_themes = set(wanted), set(Theme if hard_wanted else ())
            for state in candidates(ruleset, rng):
                if state.fen not in found and (puzzle := _puzzle_from(state, themes, hard_themes)):
                    found[puzzle.fen] = puzzle
                    # One puzzle of a theme from each game, or they would be near copies.
                    themes.discard(puzzle.theme)
                    hard_themes.discard(puzzle.theme)
                    progress.update()
                    yield puzzle


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Add to the shipped puzzles until every quota is filled.")
    parser.add_argument("ruleset", type=Ruleset, choices=list(filter(can_play, Ruleset)))
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    # The shipped ones stay, since their links must go on working.
    kept = list(of_ruleset(asked.ruleset))
    for new in mine(asked.ruleset, asked.seed, kept):
        kept.append(new)
        rows = sorted([one.fen, " ".join(one.solution), one.theme, one.seed_rating] for one in kept)
        lines = ",\n".join(map(json.dumps, rows))
        data_path(asked.ruleset).write_text(f"[\n{lines}\n]\n", encoding="utf-8")
