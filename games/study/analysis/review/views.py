"""The review of a game played here. `learn.practice` has its address, and adds a player's key moments."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.identity.visitors import visitor_of
from games import wording
from games.engine import Ruleset, Side
from games.engine.tree import Line
from games.models import Match
from games.play import policy, store, transcripts
from games.study.analysis.page import board_page
from games.study.analysis.review import reports
from games.study.analysis.review.steps import review_as_pdn, summary_of


def about(match: Match) -> dict[str, object]:
    """What every page of its review shows of a match."""
    names = [wording.name(match, side) for side in Side]
    return {
        "summary": summary_of(
            names, transcripts.result_of(match), Ruleset(match.ruleset), match.opening_name
        ),
        "level": match.ai_side and match.seat[match.ai_side].ai_level,
    }


def whole_game(request: HttpRequest, match: Match, *, has_moments: bool) -> HttpResponse:
    own_sides = match.sides_of(visitor_of(request))
    context = {
        "heading": _("Review"),
        "has_moments": has_moments,
        "links": [(_("The game"), match.get_absolute_url())],
        "review_pdn": reverse("review-pdn", args=[match.id]),
        "study": {
            "draws": match.draws,
            "is_guided": True,
            "quiet": match.start_quiet,
            "moves": match.move_list,
            "side": next(iter(own_sides), Side.RED),
            "own_side": own_sides[0] if len(own_sides) == 1 else None,
        },
    }
    return board_page(request, transcripts.header_of(match), context | about(match))


@never_cache
def annotated(request: HttpRequest, match_id: str) -> HttpResponse:
    match = store.load(match_id)
    report = (
        reports.stored_report(match.replay(), match.opening_turns) if policy.is_open_to_study(match) else None
    )
    page = reverse("review", args=[match.id], query={"view": "game"})
    return review_as_pdn(request, transcripts.header_of(match), Line(match.move_list), report, page)
