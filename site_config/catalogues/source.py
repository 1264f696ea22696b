"""Finds the text to translate, in Python, templates, scripts, lessons and the guide."""

import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog, extract
from django.conf import settings
from django.utils.translation import templatize

from games import nouns
from pages import source as articles

_KEYWORDS = extract.DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    "gettext_lazy": None,
    "ngettext_noop": (1, 2),
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
# The fields of a lesson or a drill that a learner reads.
_WORDED_FIELDS = {"title", "summary", "task", "say", "miss", "praise", "then", "idea", "lesson", "aim"}
_PACKAGES = Path(__file__).parents[2]
# The desk stays in English.
_FOR_STAFF = re.compile(
    r"templates/(admin/|desk/(?!report))|games/desk/(actions|figures|views/(?!reporting))"
)
# A file, a text or its singular and plural, comments, and a context.
_Found = tuple[str, Any, list[str], str | None]


def _from_template(file: IO[bytes], *arguments: Any, **options: Any) -> Any:
    lines = templatize(file.read().decode()).splitlines()
    return extract.extract_python(BytesIO("\n".join(map(str.strip, lines)).encode()), *arguments, **options)


def _from_lessons(file: IO[bytes], *arguments: Any, **options: Any) -> Iterator[Any]:
    def texts(value: Any, field: str) -> Iterator[str]:
        if isinstance(value, str) and field in _WORDED_FIELDS:
            yield value
        elif isinstance(value, dict):
            for name, item in value.items():
                yield from texts(item, name)
        elif isinstance(value, list):
            for item in value:
                yield from texts(item, field)

    return ((0, "gettext", text, []) for text in texts(tomllib.load(file), ""))


def source_text() -> Catalog:
    """Every text that is marked for translation, with the files that it is in."""
    catalogue = Catalog(project="Crownhead", fuzzy=False)
    for path, text, comments, context in chain(_forms(), _marked(), _guide()):
        catalogue.add(text, locations=[(path, None)], auto_comments=comments, context=context)  # type: ignore[list-item]
    return catalogue


def _forms() -> Iterator[_Found]:
    comment = "Every form of this name that a sentence asks for, one on each line, like “gen: белых”."
    for noun in (*nouns.COLOURS, *nouns.RULESETS):
        yield "static/js/i18n.js", noun, [], None
        yield "static/js/i18n.js", noun, [comment], nouns.FORMS


def _marked() -> Iterator[_Found]:
    places: list[tuple[Path, str, Any]] = [
        *((_PACKAGES, f"{app}/**/*.py", "python") for app in ("accounts", "games", "pages", "site_config")),
        (_PACKAGES, "games/**/*.toml", _from_lessons),
        (settings.ASSETS_DIR, "templates/**/*.*", _from_template),
        (settings.ASSETS_DIR, "static/js/**/*.js", "javascript"),
    ]
    for root, pattern, method in places:
        for path in sorted(root.glob(pattern)):
            place = path.relative_to(root).as_posix()
            if _FOR_STAFF.match(place):
                continue
            found = extract.extract_from_file(
                method, path, _KEYWORDS, ["Translators:"], {"parse_template_string": True}
            )
            yield from ((place, text, comments, context) for _, text, comments, context in found)


def _guide() -> Iterator[_Found]:
    for name in articles.names():
        yield from ((f"pages/content/{name}.md", text, [], articles.CONTEXT) for text in articles.texts(name))
