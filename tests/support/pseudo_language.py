"""A made-up language in which every translated text stands in ⟦brackets⟧, so that any other text shows."""

import re
from functools import cache
from pathlib import Path

import allauth
import django
from babel.messages import Catalog, pofile
from django.test import Client
from django.utils import translation

from accounts.preferences import languages
from games.engine import Ruleset
from site_config.catalogues import compiling
from site_config.catalogues.source import source_text

CODE = "en-xa"
_TRANSLATED = re.compile("⟦[^⟦⟧]*⟧")
PROPER_NAMES = {"Crownhead", "SartabaAI", *(name for ruleset in Ruleset for name in ruleset.opening_names)}
# The site shows these libraries' own text too, such as a form's errors and the names of the months.
_LIBRARIES = [
    Path(django.__file__).parent / part / "locale/en/LC_MESSAGES/django.po"
    for part in ("conf", "contrib/auth", "contrib/humanize")
] + [Path(allauth.__file__).parent / "locale/en/LC_MESSAGES/django.po"]


source = cache(source_text)


@cache
def catalogue():
    whole = Catalog(locale="en", fuzzy=False)
    sources = [source()]
    for path in _LIBRARIES:
        with path.open("rb") as file:
            sources.append(pofile.read_po(file))
    for message in (message for source in sources for message in source if message.id):
        words = tuple(f"⟦{form}⟧" for form in message.id) if message.pluralizable else f"⟦{message.id}⟧"
        whole.add(message.id, words, message.locations, context=message.context)
    return whole


@cache
def script_texts():
    used = [one for one in catalogue() if any(path.endswith(".js") for path, _ in one.locations)]
    return {text for one in used for text in (one.id if one.pluralizable else [one.id])}


def write_to(folder):
    """As a language is kept in `locale/`."""
    (place := folder / "en_XA" / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    with (place / "django.po").open("wb") as file:
        pofile.write_po(file, catalogue())
    compiling.compile_changed(folder)


def speaking(client, language=CODE):
    """The same visitor, who asks for every address in that language."""

    class Speaking(Client):
        def request(self, **request):
            try:
                return super().request(
                    **request | {"PATH_INFO": languages.localised(request["PATH_INFO"], language)}
                )
            finally:
                translation.deactivate()

    speaker = Speaking()
    speaker.cookies = client.cookies
    return speaker


def untranslated(text, allowed=()):
    """The Latin words of a text that stand outside all brackets, apart from `allowed`, such as names."""
    while (shorter := _TRANSLATED.sub(" ", text)) != text:
        text = shorter
    for name in sorted({*allowed, *PROPER_NAMES}, key=len, reverse=True):
        text = text.replace(name, " ")
    return re.findall(r"[A-Za-z]{2,}", text)
