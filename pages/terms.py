"""The terms of use: the site's own article, or the owner's file in the data folder."""

import logging
import os
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.pdn import decoding
from games.engine.pdn.record import PdnError
from pages import articles

logger = logging.getLogger(__name__)

MAX_BYTES = 100_000


class UnusableError(Exception):
    pass


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    path = settings.DATA_DIR / "terms.md"
    try:
        # A link that leads nowhere still means that the owner has terms of their own.
        article = articles.owners_terms(_read(path)) if os.path.lexists(path) else articles.load("terms")
    except UnusableError as error:
        _log_once(path, str(error))
        return render(request, "pages/terms_unusable.html", {"path": path, "cause": error})
    return render(request, "pages/article.html", {"article": article})


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise UnusableError(_("It is not a file."))
        if path.stat().st_size > MAX_BYTES:
            raise UnusableError(_("It is larger than {size} kB.").format(size=MAX_BYTES // 1000))
        text = _decode(path.read_bytes())
    except OSError as error:
        raise UnusableError(_("It cannot be read: {cause}.").format(cause=error.strerror)) from error
    except PdnError as error:
        raise UnusableError(_("It is not plain text. Save it as text, in UTF-8.")) from error
    if not text:
        raise UnusableError(_("It is empty."))
    return text


@lru_cache(1)
def _decode(data: bytes) -> str:
    return decoding.to_text(data)[0].strip()


@lru_cache(8)
def _log_once(path: Path, cause: str) -> None:
    logger.error("%s cannot be shown. %s", path, cause)
