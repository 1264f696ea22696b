"""The site's settings for a server that has the languages in its data folder's `locale/`."""

from site_config.settings import *  # noqa: F403
from site_config.settings import DATA_DIR, LANGUAGES

LOCALE_PATHS = [DATA_DIR / "locale"]
LANGUAGES = [LANGUAGES[0], ("en-xa", "en-xa")]
