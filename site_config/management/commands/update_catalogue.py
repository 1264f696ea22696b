from argparse import ArgumentParser
from io import BytesIO
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, pofile
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import to_locale

from site_config import catalogues


class Command(BaseCommand):
    help = "Starts a language's catalogue, or brings it up to date with the source. Translations are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", help="like pt-br")

    def handle(self, *args: Any, language: str, **options: Any) -> None:
        try:
            locale = Locale.parse(to_locale(language))
        except (UnknownLocaleError, ValueError):
            raise CommandError(f"{language} is not the code of a language, like nl or pt-br.") from None
        path = settings.CATALOGUES_DIR / str(locale) / "django.po"
        catalogue = (
            pofile.read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog(locale, fuzzy=False)
        )
        catalogue.update(catalogues.source_text(), no_fuzzy_matching=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, ignore_obsolete=True)
        missing = sum(1 for message in catalogue if message.id and not any(message.string or ()))
        self.stdout.write(f"{path} has {len(catalogue)} texts, of which {missing} are not translated.")
