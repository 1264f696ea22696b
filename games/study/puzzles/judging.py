"""The answer to each thing that a solver can do. `turns` is how much of the solution has been played."""

from collections.abc import Callable

from games.ai.analysis import Limit, analyse
from games.engine import Move, State
from games.study.exercises import Feedback, Result
from games.study.puzzles.catalogue import Puzzle
from games.study.puzzles.sentences import THEME_HINTS, THEME_NAMES, Say

_COMPARISON = Limit(nodes=200_000)
_JUST_AS_GOOD = 0.05


def prompt(puzzle: Puzzle, turns: int = 0) -> Feedback:
    game = puzzle.game(turns)
    return Feedback(game, Result.PROMPT, Say.TO_MOVE(side=game.state.turn), Say.FIND_BEST())


def hint(puzzle: Puzzle, turns: int) -> Feedback:
    game = puzzle.game(turns)
    origin = game.state.find_move(puzzle.solution[turns]).origin
    return Feedback(game, Result.HINT, Say.LOOK_AT(square=origin), THEME_HINTS[puzzle.theme], marks=[origin])


def solution(puzzle: Puzzle) -> Feedback:
    headline = Say.SOLUTION(theme=THEME_NAMES[puzzle.theme])
    return Feedback(
        puzzle.game(len(puzzle.solution)), Result.REVEALED, headline, Say.SOLUTION_MOVES(line=puzzle.solution)
    )


def answer(
    puzzle: Puzzle, turns: int, text: str, run_search: Callable[[Callable[[], bool]], bool]
) -> Feedback:
    game = puzzle.game(turns)
    state = game.state
    move, expected = state.find_move(text), state.find_move(puzzle.solution[turns])
    if state.after(move) == state.after(expected):
        if turns + 1 < len(puzzle.solution):
            return Feedback(puzzle.game(turns + 2), Result.CORRECT, Say.RIGHT(), Say.FIND_NEXT())
        game.play(move)
        return Feedback(game, Result.SOLVED, Say.SOLVED(), Say.THAT_WAS(theme=THEME_NAMES[puzzle.theme]))
    if turns and run_search(lambda: _worth(state, move) >= _worth(state, expected) - _JUST_AS_GOOD):
        game.play(move)
        return Feedback(game, Result.SOLVED, Say.SOLVED(), Say.JUST_AS_GOOD(move=move, expected=expected))
    return Feedback(game, Result.WRONG, Say.WRONG(move=move), Say.TRY_ANOTHER())


def _worth(state: State, move: Move) -> float:
    return analyse(state, _COMPARISON, bonuses={move: 0}).score.expected_result
