"""All that a browser caches, as one download, so that it gets either a whole release or none."""

import gzip
import json
from base64 import b64encode
from functools import lru_cache
from importlib import import_module
from io import BytesIO
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.handlers.wsgi import WSGIRequest
from django.urls import resolve, reverse
from django.utils import translation

from accounts.preferences import colours, languages
from games.offline import pages, release

# Only link previews and the home screen show these.
_NOT_CACHED = (".png", ".ico")


@lru_cache(16)
def compressed(language: str, prefers_white: bool) -> bytes:
    with translation.override(language), colours.override(lambda: prefers_white):
        content = {
            "release": release.name(),
            "edition": release.edition(),
            "responses": static_files() | copies(),
        }
    return gzip.compress(json.dumps(content, ensure_ascii=False).encode())


def static_files() -> dict[str, dict[str, str]]:
    source, found = settings.ASSETS_DIR / "static", {}
    for path in sorted(source.rglob("*.*")):
        if path.suffix not in _NOT_CACHED:
            address = staticfiles_storage.url(path.relative_to(source).as_posix())
            collected = Path(settings.STATIC_ROOT, address.removeprefix(settings.STATIC_URL))
            found[address] = _entry(guess_type(path)[0] or "application/octet-stream", collected.read_bytes())
    return found


def copies() -> dict[str, dict[str, str]]:
    """A page is kept under its address with no prefix, so that one language takes the place of another."""
    words = release.versioned(reverse("script-catalogue"))
    return {words: _copy_of(words)} | {languages.neutral(page): _copy_of(page) for page in pages.cached()}


def _copy_of(address: str) -> dict[str, str]:
    """The view is given a request of its own, with no cookie, so nothing of a visitor can reach the copy."""
    parts = urlsplit(address)
    request = WSGIRequest(
        {
            "REQUEST_METHOD": "GET",
            "PATH_INFO": parts.path,
            "QUERY_STRING": parts.query,
            "HTTP_HOST": "localhost",
            "wsgi.url_scheme": "http",
            "wsgi.input": BytesIO(),
        }
    )
    request.user = AnonymousUser()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore()
    request.LANGUAGE_CODE = translation.get_language()
    request.is_cached_copy = True  # type: ignore[attr-defined]
    request.resolver_match = match = resolve(parts.path)
    response = match.func(request, *match.args, **match.kwargs)
    if response.status_code != 200:
        raise ValueError(f"{address} cannot be cached: its status is {response.status_code}.")
    return _entry(response["Content-Type"], response.content)


def _entry(content_type: str, body: bytes) -> dict[str, str]:
    try:
        return {"type": content_type, "text": body.decode()}
    except UnicodeDecodeError:
        return {"type": content_type, "base64": b64encode(body).decode()}
