"""Finds the text to translate, and compiles each language's catalogue. Babel does both, in place of gettext.

A language is `locale/<code>/django.po`. One catalogue serves Python, templates, scripts and lessons.
"""

import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog, extract, mofile, pofile
from django.conf import settings
from django.utils.translation import templatize

_KEYWORDS = extract.DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    "gettext_lazy": None,
    "ngettext_noop": (1, 2),
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
# The fields of a lesson or a drill that a learner reads.
_WORDED_FIELDS = {"title", "summary", "task", "say", "miss", "praise", "then", "idea", "lesson", "aim"}
_PACKAGES = Path(__file__).parents[1]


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
    """Every text that is marked for translation, with the file that it is in."""
    places: list[tuple[Path, str, Any]] = [
        *((_PACKAGES, f"{app}/**/*.py", "python") for app in ("accounts", "games", "pages", "site_config")),
        (_PACKAGES, "games/**/*.toml", _from_lessons),
        (settings.ASSETS_DIR, "templates/**/*.*", _from_template),
        (settings.ASSETS_DIR, "static/js/**/*.js", "javascript"),
    ]
    catalogue = Catalog(project="Crownhead", fuzzy=False)
    for root, pattern, method in places:
        for path in sorted(root.glob(pattern)):
            found = extract.extract_from_file(
                method, path, _KEYWORDS, ["Translators:"], {"parse_template_string": True}
            )
            for _, text, comments, context in found:
                place = (path.relative_to(root).as_posix(), None)
                catalogue.add(text, locations=[place], auto_comments=comments, context=context)  # type: ignore[list-item]
    return catalogue


def compile_all() -> None:
    """Into the data folder, since the package may be read-only. Scripts are sent only their own text."""
    for source in settings.CATALOGUES_DIR.glob("*/django.po"):
        catalogue = pofile.read_po(BytesIO(source.read_bytes()))
        folder = Path(settings.LOCALE_PATHS[0], source.parent.name, "LC_MESSAGES")
        folder.mkdir(parents=True, exist_ok=True)
        _write(catalogue, folder / "django.mo")
        for message in list(catalogue):
            if message.id and not any(path.endswith(".js") for path, _ in message.locations):
                catalogue.delete(message.id, message.context)
        _write(catalogue, folder / "djangojs.mo")


def _write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        mofile.write_mo(file, catalogue)
