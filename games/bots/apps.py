from importlib import import_module

from django.apps import AppConfig


class BotsConfig(AppConfig):
    name = "games.bots"

    def ready(self) -> None:
        import_module("games.bots.receivers")
