"""Colours and rulesets take articles and cases, so a translation may ask for a form: `Ход {side:gen}`.

A language names its own forms. Its catalogue lists them under the context "forms", one on each line, like
`gen: белых`. `{side:Gen}` begins with a capital. `static/js/i18n.js` does the same for scripts.
"""

import re
from functools import cache

from django.utils.text import capfirst
from django.utils.translation import get_language, gettext, pgettext

from games.engine import Ruleset

FORMS = "forms"
COLOURS = ("Red", "Black", "White")
RULESETS = tuple(ruleset.label for ruleset in Ruleset)


class Noun(str):
    """Text that names a colour, or one ruleset or more."""

    def __format__(self, form: str) -> str:
        return inflect(str(self), form)


def inflect(text: str, form: str) -> str:
    if form == "colour":  # The one form that English has: "a red man".
        return text.lower()
    if form == "lower":  # For the title of a game, in the middle of a sentence.
        return text[:1].lower() + text[1:]
    if not (form and (words := _in_form(get_language(), form.lower()))):
        return text
    names = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    inflected = re.sub(names, lambda found: words[found[0]], text)
    return capfirst(inflected) if form[0].isupper() else inflected


def read_forms(entry: str) -> dict[str, str]:
    return dict(re.findall(r"^([a-z_]+): (.+)$", entry, re.MULTILINE))


@cache
def _in_form(language: str, form: str) -> dict[str, str]:
    """By each noun's plain name in the active language."""
    forms = {gettext(noun): read_forms(pgettext(FORMS, noun)) for noun in (*COLOURS, *RULESETS)}
    return {name: its[form] for name, its in forms.items() if form in its}
