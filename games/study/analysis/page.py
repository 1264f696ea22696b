"""The analysis board's page, which also shows a review or a collection's game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.identity.visitors import visitor_of
from games.ai.levels import LEVELS
from games.engine import pdn, tree
from games.engine.pdn import writer
from games.study.analysis.forms import MOST_MOVES, PASTED_LENGTH
from games.study.models import Collection

_MARKS = {
    "!": _("Good"),
    "!!": _("Brilliant"),
    "?": _("A mistake"),
    "??": _("A blunder"),
    "!?": _("Interesting"),
    "?!": _("Doubtful"),
    "*": _("The only move"),
}


def board_page(
    request: HttpRequest, header: pdn.Record, context: dict[str, Any], beside: Collection | None = None
) -> HttpResponse:
    """`header` has the tags to save and download with. The explorer opens on the collection `beside`."""
    own = list(Collection.objects.owned_by(visitor_of(request)))
    public = [one for one in Collection.objects.public() if one not in own]
    if not beside and (asked := request.GET.get("explore", "")).isascii() and asked.isalnum():
        beside = Collection.objects.readable_by(visitor_of(request)).filter(id=asked).first()
    game, words = context.get("game"), context["summary" if context["study"]["moves"] else "heading"]
    study = {
        "ruleset": header.ruleset,
        "fen": header.fen,
        "title": str(game.title if game else words),  # For the library's list of what is not saved yet.
        "header": writer.header(header),
        "moves_sent": MOST_MOVES,
        "pasted_length": PASTED_LENGTH,
        "has_result": header.tags.get("Result", "*") != "*",
    }
    shared = {
        "study": study | context["study"],
        "title": header.tags.get("Event", "")[:200],
        "ruleset": header.ruleset,
        "levels": LEVELS,
        "own": own,
        "usual_name": str(Collection.USUAL_NAME),
        "explorable": [*own, *public, *([beside] if beside and beside not in own + public else [])],
        "beside": beside,
        "marks": _MARKS,
        "comment_length": tree.MAX_COMMENT_LENGTH,
    }
    return render(request, "study/study.html", context | shared)
