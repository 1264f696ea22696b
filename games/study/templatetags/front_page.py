"""For the front page, whose view is in a layer below `games.study`."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts.identity.visitors import visitor_of
from games.engine import Ruleset, Side
from games.study.learn import puzzles
from games.study.learn.progress import Progress

register = template.Library()


@register.inclusion_tag("study/parts/todays_puzzle.html")
def todays_puzzle(request: HttpRequest, ruleset: str) -> dict[str, Any]:
    # The copy that devices keep is for any day, so its board is empty.
    if getattr(request, "is_cached_copy", False):
        return {"ruleset": ruleset, "position": None, "turn": Side.RED}
    progress = Progress.of(visitor_of(request))
    puzzle, learner = puzzles.of_the_day(Ruleset(ruleset), progress.today), progress.learner
    start = puzzle.start().state
    return {
        "ruleset": ruleset,
        "position": start.position,
        "turn": start.turn,
        "progress": progress,
        "is_solved": learner and learner.attempts.filter(puzzle=puzzle.id, finished=True).exists(),
    }
