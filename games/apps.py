from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules

from games.engine import messages


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.language import ReadersLanguage

        messages.language = ReadersLanguage()
        import_module("games.receivers")
        autodiscover_modules("jobs")
