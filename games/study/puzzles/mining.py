"""Finds puzzles in the AI's own games."""

import random
from collections import Counter
from collections.abc import Iterator

from tqdm import tqdm

from games.ai import levels, tactics
from games.ai.analysis import Limit, analyse
from games.ai.scores import Value
from games.engine import Draws, Move, Ruleset, State
from games.study.puzzles.catalogue import Theme

QUOTAS = {Theme.TWO_FOR_ONE: 150, Theme.THREE_FOR_TWO: 60, Theme.BREAKTHROUGH: 70, Theme.BLOCKADE: 30}
# By the pieces taken and given.
_SHOTS = {(2, 1): Theme.TWO_FOR_ONE, (3, 2): Theme.THREE_FOR_TWO}
SIFT_NODES = 1_000
CHECK_NODES = 30_000
CONFIRM_NODES = 500_000
# What the first move must reach, and what no other may.
WINNING = Value(110)
NOT_WINNING = Value(45)
_LONGEST_GAME = 120
_LONGEST_SOLUTION = 7


def classify(state: State, line: tuple[Move, ...]) -> tuple[Theme, tuple[Move, ...]] | None:
    """The theme, and the line as far as its point, which ends on the solver's move."""
    if len(blocked := tactics.blockade(state, line)) >= 3:
        return Theme.BLOCKADE, blocked
    gain = tactics.material_gain(state, line)
    won = gain.line if gain else ()
    if len(line) < 3 or len(won) > _LONGEST_SOLUTION or (won and len(won) % 2 == 0):
        return None
    if not line[1].captured:
        return (Theme.BLOCKADE, won) if won and tactics.has_no_safe_move(state.after(line[0])) else None
    run = tactics.crowning(state, line[:_LONGEST_SOLUTION])
    is_first_king = not state.position.kings & state.position.pieces(state.turn)
    if run and is_first_king and not tactics.crowning(state, run, by_mover=False) and won in ((), run):
        return Theme.BREAKTHROUGH, run
    shot = _SHOTS.get((gain.taken, gain.given)) if gain else None
    return (shot, won) if shot else None


def examine(state: State, nodes: int, *, alone: bool) -> tuple[Theme, tuple[Move, ...]] | None:
    """With `alone`, no other first move may win."""
    found = analyse(state, Limit(nodes))
    point = classify(state, found.line) if found.score >= WINNING else None
    if point and alone:
        others = {move: 0 for move in state.legal_moves if move != found.move}
        return point if analyse(state, Limit(nodes), bonuses=others).score <= NOT_WINNING else None
    return point


def grade(state: State, solution: tuple[Move, ...]) -> str:
    """By the moves to find: a forced capture is not one, and a crowded board counts as half."""
    choices = sum(
        len(before.legal_moves) > 1 and not solution[turn - 1].captured
        for turn, before, _ in tactics.walk(state, solution)
        if turn % 2
    )
    is_crowded = state.position.piece_count > 14
    effort = choices + 0.5 if is_crowded else choices
    if effort <= 1:
        return "easy"
    return "medium" if effort <= 2 else "hard"


def candidates(ruleset: Ruleset, rng: random.Random) -> Iterator[State]:
    """The positions one move off an even game between two weak levels."""
    state, level = State(ruleset, Draws.TOURNAMENT), rng.choice((2, 3))
    for turn in range(_LONGEST_GAME):
        if state.outcome or state.quiet > 8:
            return
        if turn >= 8 and abs(len(state.position.red) - len(state.position.black)) <= 1:
            for move in state.legal_moves:
                reached = State(ruleset, Draws.TOURNAMENT, state.position.after(move))
                position = reached.position
                is_ahead = len(position.pieces(reached.turn)) > len(position.pieces(reached.turn.opponent))
                if not is_ahead and len(reached.legal_moves) > 2 and tactics.is_settled(reached):
                    yield reached
        state = state.after(levels.move_for(state, level, rng.getrandbits(32)))


def mine(ruleset: Ruleset, seed: int) -> list[list[str]]:
    rng, wanted = random.Random(seed), Counter(QUOTAS)
    found: dict[str, list[str]] = {}
    with tqdm(total=wanted.total(), unit="puzzle") as progress:
        while wanted.total():
            # One puzzle of a theme from each game, or they would be near copies.
            open_themes = {theme for theme, count in wanted.items() if count}
            for state in candidates(ruleset, rng):
                for nodes in (SIFT_NODES, CHECK_NODES, CONFIRM_NODES):
                    point = examine(state, nodes, alone=nodes > SIFT_NODES)
                    if not point or point[0] not in open_themes or state.fen in found:
                        break
                else:
                    assert point
                    theme, solution = point
                    found[state.fen] = [
                        state.fen,
                        " ".join(map(str, solution)),
                        theme,
                        grade(state, solution),
                    ]
                    open_themes.remove(theme)
                    wanted[theme] -= 1
                    progress.set_postfix(
                        {theme.value: count for theme, count in wanted.items()}, refresh=False
                    )
                    progress.update()
    return list(found.values())
