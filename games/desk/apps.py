from importlib import import_module

from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "games.desk"

    def ready(self) -> None:
        import_module("games.desk.receivers")
