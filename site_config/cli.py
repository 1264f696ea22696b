"""The `crownhead` command: Django's command line, with this site's settings, and `hub`."""

import gc
import os
import sys
from importlib import import_module


def main() -> None:
    # Starting makes many objects and little garbage. Looking for it took a tenth of the time.
    gc.set_threshold(100_000)
    if sys.argv[1:2] == ["hub"]:
        from games.ai.hub import command

        command.main(sys.argv[2:])
    else:
        _run_django()


def _run_django() -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "site_config.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        import_module(settings_module)
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot start: {error}")
    execute_from_command_line(sys.argv)
