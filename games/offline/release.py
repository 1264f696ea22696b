"""Names the running release by its contents, so that all the servers of a site agree on the name."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import get_language

from accounts.preferences import colours

_CODE = Path(__file__).parents[2]
_SOURCES = (".py", ".md", ".json", ".toml", ".txt")


@cache
def name() -> str:
    code = [
        path
        for package in ("accounts", "games", "pages", "site_config")
        for path in (_CODE / package).rglob("*")
        if path.suffix in _SOURCES
    ]
    folders = (settings.ASSETS_DIR / "static", settings.ASSETS_DIR / "templates")
    assets = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    assets += settings.LOCALE_PATHS[0].rglob("*.mo")
    digest = hashlib.sha256(f"{settings.SITE_NAME} {settings.AI_NAME}".encode())
    for path in sorted(code + assets):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def edition() -> str:
    """What else a cached page depends on: the reader's language and colours."""
    return f"{get_language()} {'white' if colours.prefers_white.get()() else 'black'}"


def versioned(address: str) -> str:
    """For data that is no static file. Each release then reads its own copy."""
    return f"{address}{'&' if '?' in address else '?'}release={name()}"
