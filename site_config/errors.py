"""The error pages."""

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.errors import NotFoundYet
from site_config import context
from site_config.admission import Refusal


def _page(status: int, heading: str, explanation: str) -> HttpResponse:
    # Without the request: its host, its session or the database may be what failed.
    shown = {"status": status, "heading": heading, "explanation": explanation, **context.site()}
    return HttpResponse(render_to_string("error.html", shown), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SessionInterrupted):  # Also Django's report of a database that has just failed.
        explanation = "The site could not finish that. Please send it again in a moment."
        return _page(503, "Not available just now", explanation)
    explanation = "The server could not understand what your browser sent."
    if isinstance(exception, DisallowedHost):
        explanation = (
            "The site does not answer to this name. Its owner can add it to CROWNHEAD_ALLOWED_HOSTS."
        )
    elif isinstance(exception, RequestDataTooBig):
        explanation = "What was sent is larger than this site accepts."
    return _page(400, "That request did not work", explanation)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(403, "That is not open to you", "You do not have permission to see or do this.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    explanation = (
        "The form was out of date, or cookies are blocked. Go back, reload the page and send it again."
    )
    return _page(403, "That form could not be accepted", explanation)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotFoundYet):
        response = _page(404, "Not ready yet", f"{exception} Try again in a moment.")
        response["Retry-After"] = "5"
        return response
    return _page(404, "Nothing on this square", "There is no such page or game. Check the address.")


def server_error(request: HttpRequest) -> HttpResponse:
    explanation = "The fault is ours. Every move that was played is saved, so try again in a moment."
    return _page(500, "Something went wrong", explanation)


def too_large(*, is_import: bool) -> HttpResponse:
    explanation = f"A form may hold at most {settings.FORM_MAX_BYTES // 1024} KB."
    if is_import:
        explanation = "A file can have 50 MB, or 10 MB for a guest. Split it, and import the parts."
    return _page(413, "That is too large", explanation)


def too_long(what: str, most: int, status: int = 400) -> HttpResponse:
    explanation = f"{what} has more than {most:,} characters, so nothing was done. Go back and shorten it."
    return _page(status, "That is too long", explanation)


def too_slow(seconds: int, import_seconds: int) -> HttpResponse:
    explanation = (
        f"A form must arrive within {seconds} seconds, and an imported file within {import_seconds}. "
        "Go back and send it again, on a better connection if you can."
    )
    return _page(408, "That took too long to send", explanation)


def unreadable() -> HttpResponse:
    explanation = "Its Content-Type or the headers of its parts could not be read. Send it as UTF-8."
    return _page(400, "That request did not work", explanation)


def not_admitted(refusal: Refusal) -> HttpResponse:
    status, explanation = refusal.value
    response = _page(status, "Too much at once", explanation)
    response["Retry-After"] = 60
    return response


def unavailable() -> HttpResponse:
    explanation = "The site cannot reach its database, so that was not done. Please try again in a moment."
    return _page(503, "Not available just now", explanation)
