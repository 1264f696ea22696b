"""What must be ready before the site can serve."""

from django.conf import settings
from django.core.management import call_command
from django.db import connections
from filelock import FileLock

from site_config import static_files


def prepare() -> None:
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        call_command("migrate", interactive=False, verbosity=0)
        static_files.collect()
    connections.close_all()
