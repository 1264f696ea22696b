"""The site's own games as PDN."""

from django.conf import settings

from games import wording
from games.engine import Reason, Ruleset, Side, pdn
from games.engine.notation import BOOK_NAME
from games.engine.pdn.writer import write_line
from games.engine.tree import Line
from games.models import Match, Source

# 1-0 is a win for the first mover.
_RESULTS = {Side.RED: "1-0", Side.BLACK: "0-1", None: "1/2-1/2"}
RESULT_WORDS = {
    "1-0": "Red won",
    "0-1": "Black won",
    "1/2-1/2": "Drawn",
    "0-0": "Both lost",
    "*": "No result",
}


def result_of(match: Match) -> str:
    outcome = match.outcome
    return _RESULTS[outcome.winner] if outcome and outcome.reason is not Reason.ABORTED else "*"


def result_in_words(result: str) -> str:
    return RESULT_WORDS.get(result, RESULT_WORDS["*"])


def as_pdn(match: Match, **known: str) -> str:
    """`known` are tags that the caller knows better."""
    return write_line(header_of(match, **known), Line(match.move_list))


def header_of(match: Match, **known: str) -> pdn.Record:
    """All but the moves."""
    kind = "Tournament" if match.source == Source.TOURNAMENT else "Rated" if match.rated else "Casual"
    tags = {
        "Event": f"{kind} game",
        "Site": settings.SITE_NAME,
        "Date": f"{match.created_at:%Y.%m.%d}",
        **{tag: wording.name(match, side) for side, tag in BOOK_NAME.items()},
        "Result": result_of(match),
    }
    if name := match.opening_name:
        tags["Opening"] = name
    return pdn.Record(Ruleset(match.ruleset), match.start_fen, tags | known)
