"""Shows the engine's messages in the language and colours of whoever is being served."""

from collections.abc import Sequence
from typing import Any

from babel.lists import format_list
from django.contrib.humanize.templatetags.humanize import apnumber, intcomma
from django.utils.translation import get_language, gettext, ngettext

from accounts.preferences import colours
from games.engine import Ruleset, Side
from games.engine.messages import English


class ReadersLanguage(English):
    """It also knows `{count:words}` for "two", `{count:,}` for "1,200", and `{side:colour}` for "red"."""

    def translate(self, words: str | tuple[str, str], count: int) -> str:
        return gettext(words) if isinstance(words, str) else ngettext(*words, count)

    def side_name(self, ruleset: Ruleset, side: Side) -> str:
        return colours.name(ruleset.colour(side), facing=ruleset.colour(side.opponent))

    def join(self, items: Sequence[str], conjunction: str) -> str:
        language = get_language().split("-")[0]
        # The site's English is British, with no comma before the last item.
        locale = "en_GB" if language == "en" else language
        return format_list(items, "or" if conjunction == "or" else "standard", locale)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "colour":
            return str(value).lower()
        if format_spec == "words":
            return str(apnumber(value))
        return intcomma(value) if format_spec == "," else super().format_field(value, format_spec)
