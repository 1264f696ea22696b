"""An address names its language: English has no prefix, and the others have one, like `/ru/`."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header


def codes() -> list[str]:
    return [code for code, _ in settings.LANGUAGES]


def of_path(path: str) -> str:
    first = path.removeprefix("/").partition("/")[0]
    return first if first in codes() else str(settings.LANGUAGE_CODE)


def neutral(path: str) -> str:
    """With no prefix. This is how an address is stored and compared."""
    return path.removeprefix(_prefix(of_path(path))) or "/"


def localised(path: str, language: str | None = None) -> str:
    """The same page in that language, or in the reader's."""
    return _prefix(language or get_language()) + neutral(path)


def _prefix(language: str) -> str:
    return "" if language == settings.LANGUAGE_CODE else f"/{language}"


def chosen(request: HttpRequest) -> str | None:
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    return code if code in codes() else None


def remember(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def offered(request: HttpRequest) -> str | None:
    """The one that the visitor has chosen, or else their browser's, if the page is in another."""
    wanted = chosen(request) or _of_browser(request)
    return None if wanted == of_path(request.path) else wanted


def _of_browser(request: HttpRequest) -> str | None:
    for tag, quality in parse_accept_lang_header(request.headers.get("Accept-Language", "")):
        with suppress(LookupError):
            if quality:
                return get_supported_language_variant(tag)
    return None
