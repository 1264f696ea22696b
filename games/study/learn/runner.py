"""Answers the page's script, for any exercise."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django.db import transaction
from django.http import HttpRequest

from accounts.identity.visitors import player_of
from games.study.analysis import search
from games.study.analysis.findings import RunSearch
from games.study.learn import learners
from games.study.learn.exercises import Exercise, Feedback, Result, Words
from games.study.models import Learner

# Stores what an exercise has come to, and gives the text for the page's `data-progress` elements.
Record = Callable[[Learner, Feedback], dict[str, Words] | None]


def feedback_to(exercise: Exercise, fields: Mapping[str, Any], run_search: RunSearch) -> Feedback:
    game, action = exercise.game(fields.get("moves", "").split()), fields.get("action")
    if action == "hint":
        return exercise.hint(game, fields.get("hinted") == "on", run_search)
    if action == "solution" and (solution := exercise.reveal()):
        return solution
    return exercise.answer(game, game.state.find_move(fields.get("move", "")), run_search)


def respond(request: HttpRequest, exercise: Exercise, record: Record) -> dict[str, Any]:
    """`record` hears of each finish, and of each hint or wrong move."""
    feedback = feedback_to(exercise, request.POST, partial(search.run, request))
    if not (feedback.finished or feedback.is_help):
        return feedback.as_json()
    with transaction.atomic():
        learner = learners.lock(player_of(request), request.POST.get("tz", ""))
        if feedback.result is Result.SOLVED:
            learners.count_days(learner, {learner.today})
        return feedback.as_json() | {"progress": record(learner, feedback) or {}}
