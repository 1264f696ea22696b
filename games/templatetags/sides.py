from django import template

from games.engine import Ruleset, Side
from games.engine.messages import SideName

register = template.Library()


@register.filter
def side_name(side: str, ruleset: str) -> str:
    """Like `{{ seat.side|side_name:match.ruleset }}`."""
    return str(SideName(Ruleset(ruleset), Side(side)))
