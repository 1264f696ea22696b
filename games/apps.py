from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules

from games.engine import messages


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.correspondence.timing import DaysPerMove
        from games.language import ReadersLanguage
        from games.models import Kind
        from games.play import timing

        messages.language = ReadersLanguage()
        timing.BY_KIND[Kind.SLOW] = DaysPerMove
        import_module("games.receivers")
        import_module("games.ladder.receivers")
        autodiscover_modules("jobs")
