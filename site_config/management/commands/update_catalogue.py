from argparse import ArgumentParser
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, pofile
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import to_locale

from site_config.catalogues import compiling, faults
from site_config.catalogues.source import source_text

_HEADER = "# Crownhead in {language}. glossary.md, in the folder above, has the game's words."


class Command(BaseCommand):
    help = "Brings the catalogues up to date with the source, and lists what needs translating."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", nargs="*", help="like pt-br, which may be new. By default, all")

    def handle(self, *args: Any, language: list[str], **options: Any) -> None:
        source = source_text()
        every = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        for locale in [_locale(code) for code in language or every]:
            self._update(locale, source)

    def _update(self, locale: Locale, source: Catalog) -> None:
        path = settings.LOCALE_PATHS[0] / str(locale) / "LC_MESSAGES" / "django.po"
        if path.exists():
            catalogue = compiling.read(path)
        else:
            header = _HEADER.format(language=locale.english_name)
            catalogue = Catalog(locale, header_comment=header, project="Crownhead", fuzzy=False)
        # A text that has changed a little keeps its translation, marked as fuzzy and not shown.
        catalogue.update(source, update_creation_date=False)
        for message in catalogue:
            # gettext's tools would take a form, like {side:gen}, for a mistake.
            message.flags.discard("python-brace-format")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=120, ignore_obsolete=True)
        found = list(faults.in_catalogue(catalogue, source))
        self.stdout.write(f"{path}: {len(found)} of {len(catalogue)} texts need work.")
        for message, fault in found:
            self.stdout.write(f"  {fault}: {faults.texts_of(message.id)[0]!r}")


def _locale(code: str) -> Locale:
    try:
        return Locale.parse(to_locale(code))
    except (UnknownLocaleError, ValueError):
        raise CommandError(f"{code} is not the code of a language, like nl or pt-br.") from None
