"""The answer to each move. A file seldom states a problem's goal in a way that a program can trust.

So a move stands if it is the collection's own or the search finds it as good as any, and the search decides
whether there was a win to find.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import Truncator

from games.ai import perfect, tactics
from games.ai.analysis import FOR_PLAY, Line
from games.ai.scores import MAN, Score
from games.engine import Draws, Game, Move, Side, State
from games.study.analysis.findings import examine
from games.study.learn import refutations
from games.study.learn.exercises import Feedback, Result, RunSearch, hint_at, wrong_moves
from games.study.learn.problems.sentences import Say
from games.study.learn.problems.solutions import Solution

HOLD_TURNS = 20
MOST_TURNS = 300
# As in a review, this much of the expected result is a mistake.
_MISTAKE = 0.3
_TERMS = re.compile(r"\b(?:play|move)s?,? (?:and|to|&) (win|draw)", re.IGNORECASE)
_QUOTED_LENGTH = 110
_WINNING = 3 * MAN // 4


@dataclass(frozen=True)
class ProblemExercise:
    ruleset: str
    fen: str
    # The collection's solution, which may have no moves.
    solution: Solution
    # Its title and first comment, which may say what the task is.
    heading: str = ""

    @property
    def book(self) -> list[str]:
        return self.solution.moves

    def game(self, moves: Sequence[str] = ()) -> Game:
        game = Game(self.ruleset, Draws.TOURNAMENT, self.fen)
        for move in moves[:MOST_TURNS]:
            game.play(move)
        if game.outcome or len(game.moves) % 2:
            raise wrong_moves()
        return game

    def prompt(self) -> Feedback:
        game, terms = self.game(), _TERMS.search(self.heading)
        task = Say.TASK if not terms else Say.FIND_WIN if terms[1].lower() == "win" else Say.FIND_DRAW
        return Feedback(game, Result.PROMPT, Say.TO_PLAY(side=game.state.turn), task())

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        return hint_at(game, self._book_move(game) or run_search(lambda: _best_move(game.state)), is_second)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        return run_search(lambda: self._answer(game, move))

    def _follows_book(self, game: Game) -> bool:
        return [str(move) for move in game.moves] == self.book[: len(game.moves)]

    def _book_move(self, game: Game) -> Move | None:
        if game.outcome or len(game.moves) >= len(self.book) or not self._follows_book(game):
            return None
        return game.state.find_move(self.book[len(game.moves)])

    def _is_solved(self, game: Game) -> bool:
        return self.solution.is_whole and len(game.moves) == len(self.book) and self._follows_book(game)

    def _answer(self, game: Game, move: Move) -> Feedback:
        state, book, ply = game.state, self._book_move(game), len(game.moves)
        mistakes = self.solution.mistakes.get(ply, {}) if self._follows_book(game) else {}
        # The hint's move always stands, so there is always a way on.
        if str(move) in mistakes and move != (book or _best_move(state)):
            return Feedback(game, Result.WRONG, Say.CONDEMNED(move=move), _quoted(mistakes[str(move)]))
        defence, comment = examine(state.after(move)), _quoted(self.solution.comments[ply]) if book else ""
        if move != book and (refusal := _refusal(game, move, defence)):
            return refusal
        game.play(move)
        if not game.outcome and not self._is_solved(game):
            game.play(self._book_move(game) or defence.moves[0])
        if self._is_solved(game):
            return Feedback(game, Result.SOLVED, Say.SOLVED(), comment or Say.AS_GIVEN())
        if self._book_move(game):
            return Feedback(game, Result.CORRECT, Say.RIGHT(), comment)
        score = -defence.score
        if ending := _ending(game, state.turn, score):
            return ending
        if book and move != book:
            return Feedback(game, Result.CORRECT, Say.RIGHT(), Say.AS_GOOD(book=book))
        left = HOLD_TURNS - len(game.moves)
        detail = Say.WINNING() if _is_winning(score) else Say.HOLDING(turns=left) if left > 0 else ""
        return Feedback(game, Result.CORRECT, Say.RIGHT(), detail)


def _quoted(comment: str) -> str:
    """Inside quotation marks, the author's colours are not reworded."""
    # Truncator would normalise the whole comment, which is slow for a long run of combining marks.
    start = re.sub("[“”]", "’", comment[: 2 * _QUOTED_LENGTH])
    return comment and f"“{Truncator(start).chars(_QUOTED_LENGTH)}”"


def _is_winning(score: Score) -> bool:
    return score.rank >= _WINNING


def _best_move(state: State) -> Move:
    if perfect.covers(state):
        return perfect.best_moves(state, state.legal_moves)[0][0]
    return examine(state, options=FOR_PLAY).moves[0]


def _refusal(game: Game, move: Move, defence: Line) -> Feedback | None:
    state, best, score = game.state, examine(game.state).score, -defence.score
    if best.expected_result - score.expected_result < _MISTAKE or move == _best_move(state):
        return None
    headline = (Say.SPOILS_WIN if _is_winning(best) and not _is_winning(score) else Say.SPOILS)(move=move)
    if not defence.moves:
        return Feedback(game, Result.WRONG, headline)
    why = refutations.refute(state, move, defence)
    return Feedback(game, Result.WRONG, headline, why.sentence, refutation=why.line)


def _ending(game: Game, solver: Side, score: Score) -> Feedback | None:
    """`score` is the solver's."""

    def lead(state: State) -> int:
        return len(state.position.pieces(solver)) - len(state.position.pieces(solver.opponent))

    start, outcome = game.states[0], game.outcome
    if outcome and outcome.winner is solver:
        return Feedback(game, Result.SOLVED, Say.SOLVED(), Say.WON())
    if not outcome and len(game.moves) < MOST_TURNS:
        if _is_winning(score):
            has_gained = lead(game.state) > max(0, lead(start)) and tactics.is_settled(game.state)
            return Feedback(game, Result.SOLVED, Say.SOLVED(), Say.WON_MATERIAL()) if has_gained else None
        if len(game.moves) < HOLD_TURNS:
            return None
    if (outcome and outcome.winner) or (not outcome and _is_winning(-score)):
        return Feedback(game, Result.FAILED, Say.NOT_SOLVED(), Say.LOST())
    if _is_winning(examine(start).score):
        return Feedback(game, Result.FAILED, Say.NOT_SOLVED(), Say.NOT_WON())
    return Feedback(game, Result.SOLVED, Say.SOLVED(), Say.HELD())
