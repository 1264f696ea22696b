from string import Formatter

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from games import nouns
from games.engine import Ruleset, Side
from games.engine.messages import SideName

register = template.Library()


@register.filter
def side_name(side: str, ruleset: str) -> str:
    """Like `{{ seat.side|side_name:match.ruleset }}`."""
    return str(SideName(Ruleset(ruleset), Side(side)))


class _Markup(Formatter):
    def format_field(self, value: object, form: str) -> str:
        text = str(conditional_escape(value))  # type: ignore[arg-type]
        if form and text.startswith("<"):
            # A script may put another name there, which must take the same form.
            return f'<span data-form="{form}">{nouns.inflect(text, form)}</span>'
        return nouns.inflect(text, form)


@register.simple_tag
def inflected(sentence: object, **values: object) -> SafeString:
    """Like `{% inflected _("You play {side}") side=name %}`, since `blocktranslate` knows no forms."""
    return mark_safe(_Markup().format(str(sentence), **values))
