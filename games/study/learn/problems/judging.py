"""The answer to each move. A file seldom states a problem's goal in a way that a program can trust.

So a move stands if it is the collection's own or the search finds it as good as any, and the search decides
whether there was a win to find.
"""

import re
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.ai import perfect, tactics
from games.ai.analysis import FOR_PLAY, Line
from games.ai.scores import MAN, Score
from games.engine import Game, Move, Ruleset, Side, State
from games.engine.messages import Sentence, SideName, gettext_noop, ngettext_noop
from games.study.analysis.findings import RunSearch, examine
from games.study.learn import refutations
from games.study.learn.exercises import HOLD_TURNS, MOST_TURNS, Coach, Exercise, Feedback, Result, hint_at
from games.study.learn.problems.solutions import Solution

# As in a review, this much of the expected result is a mistake.
_MISTAKE = 0.3
# How "White to play and win" ends, in the languages of the games' own books.
_TERMS = re.compile(
    r"\b(?:(?P<win>(?:play|move)s?,? (?:and|to|&) win|en wint|et gagnent|y ganan|e (?:ganham|vence|vince)"
    r"|a vyhraje|и выигрывают)"
    r"|(?P<draw>(?:play|move)s?,? (?:and|to|&) draw|en (?:maakt|houdt) remise|et (?:font nulle|annulent)"
    r"|y (?:empatan|hacen tablas)|e (?:empatam|patta|pareggia)|a remizuje|и делают ничью))",
    re.IGNORECASE,
)
_QUOTED_LENGTH = 110
_WINNING = 3 * MAN // 4


class InProblem(Sentence):
    CONDEMNED = gettext_noop("The collection gives {move} as a mistake.")
    RIGHT = gettext_noop("Good. Your move.")
    AS_GOOD = gettext_noop("The collection gives {move}, but your move holds up too.")
    WINNING = gettext_noop("You are winning. Play on.")
    HOLDING = ngettext_noop("Hold on for {count} move more.", "Hold on for {count} moves more.")
    SPOILS = gettext_noop("{move} is not good enough.")
    AS_GIVEN = gettext_noop("That is the collection’s solution.")
    WON = gettext_noop("You have won.")
    WON_MATERIAL = gettext_noop("You have won material, and the rest is technique.")
    HELD = gettext_noop("You have held the draw.")
    NOT_SOLVED = gettext_noop("Not this time.")
    LOST = gettext_noop("The engine finds no way to save this position.")
    NOT_WON = gettext_noop("The win has slipped away. Start again.")


@dataclass(frozen=True)
class Problem(Exercise):
    ruleset: Ruleset
    fen: str
    # The collection's solution, which may have no moves.
    given: Solution
    # Its title and first comment, which may say what the task is.
    heading: str = ""

    def prompt(self) -> Feedback:
        game, terms = self.start(), _TERMS.search(self.heading)
        tasks = {
            "win": _("The collection says that there is a win. Find it."),
            "draw": _("The collection says that there is a draw. Find it."),
        }
        task = (
            tasks["win" if terms["win"] else "draw"]
            if terms
            else _("Win if you can, and otherwise hold the draw.")
        )
        headline = _("{side} to play.").format(side=SideName(self.ruleset, game.state.turn))
        return Feedback(game, Result.PROMPT, headline, task)

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        return hint_at(game, self._given_move(game) or run_search(lambda: _best_move(game.state)), is_second)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        return run_search(lambda: self._answer(game, move))

    def _follows_given(self, game: Game) -> bool:
        return [str(move) for move in game.moves] == self.given.moves[: len(game.moves)]

    def _given_move(self, game: Game) -> Move | None:
        if game.outcome or len(game.moves) >= len(self.given.moves) or not self._follows_given(game):
            return None
        return game.state.find_move(self.given.moves[len(game.moves)])

    def _is_solved(self, game: Game) -> bool:
        return self.given.is_whole and len(game.moves) == len(self.given.moves) and self._follows_given(game)

    def _answer(self, game: Game, move: Move) -> Feedback:
        state, given, ply = game.state, self._given_move(game), len(game.moves)
        mistakes = self.given.mistakes.get(ply, {}) if self._follows_given(game) else {}
        # The hint's move always stands, so there is always a way on.
        if str(move) in mistakes and move != (given or _best_move(state)):
            return Feedback(game, Result.WRONG, InProblem.CONDEMNED(move=move), _quoted(mistakes[str(move)]))
        defence, comment = examine(state.after(move)), _quoted(self.given.comments[ply]) if given else ""
        if move != given and (refusal := _refusal(game, move, defence)):
            return refusal
        game.play(move)
        if not game.outcome and not self._is_solved(game):
            game.play(self._given_move(game) or defence.moves[0])
        if self._is_solved(game):
            return Feedback(game, Result.SOLVED, Coach.SOLVED(), comment or InProblem.AS_GIVEN())
        if self._given_move(game):
            return Feedback(game, Result.CORRECT, InProblem.RIGHT(), comment)
        score = -defence.score
        if ending := _ending(game, state.turn, score):
            if ending in (InProblem.LOST, InProblem.NOT_WON):
                return Feedback(game, Result.FAILED, InProblem.NOT_SOLVED(), ending())
            return Feedback(game, Result.SOLVED, Coach.SOLVED(), ending())
        if given and move != given:
            return Feedback(game, Result.CORRECT, InProblem.RIGHT(), InProblem.AS_GOOD(move=given))
        if _is_winning(score):
            return Feedback(game, Result.CORRECT, InProblem.RIGHT(), InProblem.WINNING())
        left = HOLD_TURNS - len(game.moves)
        return Feedback(game, Result.CORRECT, InProblem.RIGHT(), InProblem.HOLDING(count=left))


def _quoted(comment: str) -> str:
    # Truncator would normalise the whole comment, which is slow for a long run of combining marks.
    return comment and f"“{Truncator(comment[: 2 * _QUOTED_LENGTH]).chars(_QUOTED_LENGTH)}”"


def _is_winning(score: Score) -> bool:
    return score >= _WINNING


def _best_move(state: State) -> Move:
    if perfect.covers(state):
        return perfect.best_moves(state, state.legal_moves)[0][0]
    return examine(state, options=FOR_PLAY).moves[0]


def _refusal(game: Game, move: Move, defence: Line) -> Feedback | None:
    state, best, score = game.state, examine(game.state).score, -defence.score
    if best.expected_result - score.expected_result < _MISTAKE or move == _best_move(state):
        return None
    say = Coach.LETS_WIN_SLIP if _is_winning(best) and not _is_winning(score) else InProblem.SPOILS
    if not defence.moves:
        return Feedback(game, Result.WRONG, say(move=move))
    why = refutations.refute(state, move, defence)
    return Feedback(game, Result.WRONG, say(move=move), why.sentence, refutation=why.line)


def _ending(game: Game, solver: Side, score: Score) -> InProblem | None:
    """`score` is the solver's."""

    def lead(state: State) -> int:
        return len(state.position.pieces(solver)) - len(state.position.pieces(solver.opponent))

    start, outcome = game.states[0], game.outcome
    if outcome and outcome.winner:
        return InProblem.WON if outcome.winner is solver else InProblem.LOST
    if not outcome and len(game.moves) < MOST_TURNS:
        if _is_winning(score):
            has_gained = lead(game.state) > max(0, lead(start)) and tactics.is_settled(game.state)
            return InProblem.WON_MATERIAL if has_gained else None
        if len(game.moves) < HOLD_TURNS:
            return None
    if not outcome and _is_winning(-score):
        return InProblem.LOST
    return InProblem.NOT_WON if _is_winning(examine(start).score) else InProblem.HELD
