"""The `crownhead` command: Django's command line, with this site's settings."""

import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # Starting makes many objects and little garbage. Looking for it took a tenth of the time.
    gc.set_threshold(100_000)
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "site_config.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        import_module(settings_module)
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot start: {error}")
    execute_from_command_line(sys.argv)
