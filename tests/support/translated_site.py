"""The site's settings for a server that has the languages in its data folder's `locale/`."""

from site_config.settings import *  # noqa: F403
from site_config.settings import DATA_DIR, LANGUAGES

CATALOGUES_DIR = DATA_DIR / "locale"
LANGUAGES = [*LANGUAGES, ("en-xa", "en-xa")]
