"""Settings for a server of another release. Its data folder has one more script, which renames them all."""

from tests.support.quick_passwords import *  # noqa: F403
from tests.support.quick_passwords import ASSETS_DIR, DATA_DIR

SITE_NAME = "Nexthead"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("js", DATA_DIR / "scripts")]
