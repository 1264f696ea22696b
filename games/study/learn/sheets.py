"""An answer sheet has all that the server would say in one exercise, for a browser that cannot ask."""

from collections.abc import Callable
from functools import lru_cache
from operator import call
from typing import Any, TypeVar

from django.utils.translation import get_language

from accounts.preferences import colours
from games.study.learn.exercises import Feedback, LineExercise, Result

Made = TypeVar("Made")


def of(exercise: LineExercise) -> dict[str, Any]:
    """For `static/js/offline/learning/sheet.js`. Its defences are stored, so this does not search."""
    start, solution = exercise.start().state, exercise.reveal()
    positions = [
        {
            "hints": [_brief(exercise.hint(game, is_second, call)) for is_second in (False, True)],
            "answers": {
                str(move): _brief(exercise.answer(exercise.after(len(game.moves)), move, call))
                for move in game.legal_moves()
            },
        }
        for game in exercise.positions()
    ]
    return {
        "draws": start.draws,
        "quiet": start.quiet,
        "positions": positions,
        "solution": solution and _brief(solution),
    }


def _brief(feedback: Feedback) -> dict[str, Any]:
    """Without what is empty or unused, and what the browser's referee works out."""
    fields = feedback.without_choices() | ({} if feedback.result is Result.WRONG else {"retry": ""})
    return {name: value for name, value in fields.items() if value}


def cached_for_readers(most: int) -> Callable[[Callable[[str], Made]], Callable[[str], Made]]:
    """Like `lru_cache`, for a result with words in it. Callers must not change the result."""

    def decorate(make: Callable[[str], Made]) -> Callable[[str], Made]:
        @lru_cache(most)
        def cached(name: str, language: str, prefers_white: bool) -> Made:
            return make(name)

        return lambda name: cached(name, get_language(), colours.prefers_white.get()())

    return decorate
