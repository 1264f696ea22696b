"""Collects the static files under hashed names, and serves them."""

import hashlib
from io import BytesIO
from pathlib import Path
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from servestatic import ServeStatic
from servestatic.storage import CompressedManifestStaticFilesStorage


class ModuleStorage(CompressedManifestStaticFilesStorage):
    # Hash the names in `import` statements too, or an upgrade would mix old modules with new.
    support_js_module_import_aggregation = True


def collect() -> None:
    """Run collectstatic, unless nothing has changed since it last ran."""
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".sources"
    if stamp.exists() and stamp.read_text() == digest.hexdigest():
        return
    stamp.parent.mkdir(parents=True, exist_ok=True)
    call_command("collectstatic", interactive=False, clear=True, verbosity=0)
    stamp.write_text(digest.hexdigest())


class StaticFiles:
    """ServeStatic's own ASGI wrapper would start a thread for each file that it sends."""

    def __init__(self) -> None:
        root = Path(settings.STATIC_ROOT)
        root.mkdir(parents=True, exist_ok=True)
        self._files = ServeStatic(
            None, root, settings.STATIC_URL, add_headers_function=_forbid_sniffing
        ).files

    def response_for(self, request: HttpRequest) -> HttpResponse | None:
        """The files are small, so each is read whole."""
        if request.path not in self._files:
            return None
        found = self._files[request.path].get_response(request.method, request.META)
        with found.file or BytesIO() as file:
            headers = {name: value for name, value in found.headers if value is not None}
            return HttpResponse(file.read(), status=found.status, headers=headers)


def _forbid_sniffing(headers: Headers, _path: str, _url: str) -> None:
    # These responses skip Django's middleware, which would add it.
    headers["X-Content-Type-Options"] = "nosniff"
