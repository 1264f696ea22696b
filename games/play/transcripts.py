"""The site's own games as PDN."""

from django.conf import settings
from django.utils import translation
from django.utils.http import content_disposition_header

from games import wording
from games.engine import Reason, Ruleset, Side, pdn
from games.engine.pdn.results import RESULT_FOR, UNFINISHED
from games.engine.pdn.writer import write_line
from games.engine.tree import Line
from games.models import Match, Source


def result_of(match: Match) -> str:
    outcome = match.outcome
    return RESULT_FOR[outcome.winner] if outcome and outcome.reason is not Reason.ABORTED else UNFINISHED


def as_pdn(match: Match, **known: str) -> str:
    """`known` are tags that the caller knows better."""
    return write_line(header_of(match, **known), Line(match.move_list))


def header_of(match: Match, **known: str) -> pdn.Record:
    """All but the moves. Tags are in English for every reader."""
    ruleset = Ruleset(match.ruleset)
    kind = "Tournament" if match.source == Source.TOURNAMENT else "Rated" if match.rated else "Casual"
    with translation.override(settings.LANGUAGE_CODE):
        players = {ruleset.pdn_colour(side): wording.name(match, side) for side in Side}
    tags = {
        "Event": f"{kind} game",
        "Site": settings.SITE_NAME,
        "Date": f"{match.created_at:%Y.%m.%d}",
        **players,
        "Result": result_of(match),
    }
    if name := match.opening_name:
        tags["Opening"] = name
    return pdn.Record(ruleset, match.start_fen, tags | known)


def pdn_headers(name: str) -> dict[str, str]:
    """For a download of that name."""
    return {
        "Content-Type": "application/x-pdn; charset=utf-8",
        "Content-Disposition": content_disposition_header(True, f"{name}.pdn") or "",
    }
