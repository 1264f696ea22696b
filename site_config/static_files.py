"""Collects the static files under hashed names, and serves them."""

import hashlib
import json
import logging
from io import BytesIO
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from servestatic import ServeStatic
from servestatic.storage import CompressedManifestStaticFilesStorage

from site_config import packs

logger = logging.getLogger(__name__)


class ModuleStorage(CompressedManifestStaticFilesStorage):
    # Hash the names in `import` statements too, or an upgrade would mix old modules with new.
    support_js_module_import_aggregation = True
    _scripts_hash = ""

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        if dry_run:
            return ()
        sheets, scripts = _texts(paths, "css"), _texts(paths, "js")
        joined = packs.join_style_sheets(sheets)
        try:
            joined |= packs.join_modules(scripts)
        except packs.CannotJoinError as error:
            logger.warning("Pages will load more slowly. %s", error)
        for name, text in joined.items():
            Path(self.path(name)).write_text(text, encoding="utf-8")
        self._scripts_hash = hashlib.sha256(repr(sorted((scripts | joined).items())).encode()).hexdigest()[
            :12
        ]
        return super().post_process(paths | {name: (self, name) for name in joined}, **options)

    def file_hash(self, name: str, content: Any = None) -> str | None:
        """The scripts share one, since a lazy import may lead back to the file that holds it."""
        is_script = name and name.startswith("js/")
        return self._scripts_hash if is_script else super().file_hash(name, content)


def _texts(paths: dict[str, Any], kind: str) -> dict[str, str]:
    return {
        name: Path(storage.path(path)).read_text(encoding="utf-8")
        for name, (storage, path) in paths.items()
        if name.startswith(f"{kind}/") and name.endswith(f".{kind}")
    }


def collect() -> None:
    """Run collectstatic, unless nothing has changed since it last ran.

    The files of the time before stay, because a page that is still open may yet import one.
    """
    digest = hashlib.sha256(Path(packs.__file__).read_bytes())
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    root = Path(settings.STATIC_ROOT)
    stamp = root / ".sources"
    if stamp.exists() and stamp.read_text() == digest.hexdigest():
        return
    root.mkdir(parents=True, exist_ok=True)
    earlier = _hashed_files(root)
    call_command("collectstatic", interactive=False, clear=True, verbosity=0)
    for path, content in earlier.items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    stamp.write_text(digest.hexdigest())


def _hashed_files(root: Path) -> dict[Path, bytes]:
    """Those of the last collection. There are none at a first start, or after one that was cut short."""
    try:
        names = json.loads((root / ModuleStorage.manifest_name).read_bytes())["paths"].values()
        return {root / name: (root / name).read_bytes() for name in names}
    except (OSError, ValueError):
        return {}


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
