"""Answers the page's script, for any exercise."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from accounts.identity.visitors import player_of
from games.study.analysis import search
from games.study.learn import learners
from games.study.learn.exercises import Exercise, Feedback, Result, Words
from games.study.models import Learner

# Stores what an exercise has come to, and gives the text for the page's `data-progress` elements.
Record = Callable[[Learner, Feedback], dict[str, Words] | None]


def respond(request: HttpRequest, exercise: Exercise, record: Record) -> dict[str, Any]:
    """`record` hears of each finish, and of each hint or wrong move."""
    game, action = exercise.game(request.POST.get("moves", "").split()), request.POST.get("action")
    run_search = partial(search.run, request)
    if action == "hint":
        feedback = exercise.hint(game, request.POST.get("hinted") == "on", run_search)
    elif action == "solution" and (solution := exercise.reveal()):
        feedback = solution
    else:
        feedback = exercise.answer(game, game.state.find_move(request.POST.get("move", "")), run_search)
    if not (feedback.finished or feedback.is_help):
        return feedback.as_json()
    with transaction.atomic():
        learner = learners.lock(player_of(request), request.POST.get("tz", ""))
        if feedback.result is Result.SOLVED:
            learners.count_today(learner)
        return feedback.as_json() | {"progress": record(learner, feedback) or {}}
