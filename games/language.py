"""Shows the engine's messages in the language and colours of whoever is being served."""

from collections.abc import Sequence
from typing import Any

from babel.lists import format_list
from django.contrib.humanize.templatetags.humanize import apnumber, intcomma
from django.utils.formats import number_format
from django.utils.translation import get_language, gettext, ngettext

from accounts.preferences import colours
from games.engine import Ruleset, Side
from games.engine.messages import English
from games.nouns import Noun


class ReadersLanguage(English):
    """It also knows `{count:words}` for "two", `{count:,}` for "1,200", and the forms of `games.nouns`."""

    def translate(self, words: str | tuple[str, str], count: int) -> str:
        return gettext(words) if isinstance(words, str) else ngettext(*words, count)

    def side_name(self, ruleset: Ruleset, side: Side) -> str:
        return Noun(colours.name(ruleset.colour(side), facing=ruleset.colour(side.opponent)))

    def join(self, items: Sequence[str], conjunction: str) -> str:
        language = get_language().split("-")[0]
        # The site's English is British, with no comma before the last item.
        locale = "en_GB" if language == "en" else language
        return format_list(items, "or" if conjunction == "or" else "standard", locale)

    def format_field(self, value: Any, format_spec: str) -> str:
        kind, _, form = format_spec.partition(":")
        if kind == "words":
            return str(apnumber(value))
        if kind == ",":
            return intcomma(value)
        if kind == "lower":
            return format(Noun(value), kind)
        if isinstance(value, float):
            return number_format(format(value, format_spec))
        if kind in ("label", "title", "titles"):
            return format(Noun(super().format_field(value, kind)), form)
        return super().format_field(Noun(value) if isinstance(value, str) else value, format_spec)
