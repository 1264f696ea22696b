"""The error pages."""

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.errors import NotFoundYet
from site_config import context
from site_config.admission import Refusal


def _page(status: int, heading: str, explanation: object, **headers: str) -> HttpResponse:
    # Without the request: its host, its session or the database may be what failed.
    shown = {"status": status, "heading": heading, "explanation": explanation, **context.site()}
    return HttpResponse(render_to_string("error.html", shown), status=status, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SessionInterrupted):  # Also Django's report of a database that has just failed.
        explanation = _("The site could not finish that. Please send it again in a moment.")
        return _page(503, _("Not available just now"), explanation)
    explanation = _("The server could not understand what your browser sent.")
    if isinstance(exception, DisallowedHost):
        explanation = _(
            "The site does not answer to this name. Its owner can add it to CROWNHEAD_ALLOWED_HOSTS."
        )
    elif isinstance(exception, RequestDataTooBig):
        explanation = _("What was sent is larger than this site accepts.")
    return _page(400, _("That request did not work"), explanation)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(403, _("That is not open to you"), _("You do not have permission to see or do this."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    explanation = _(
        "The form was out of date, or cookies are blocked. Go back, reload the page and send it again."
    )
    return _page(403, _("That form could not be accepted"), explanation)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotFoundYet):
        explanation = f"{exception} " + _("Try again in a moment.")
        return _page(404, _("Not ready yet"), explanation, **{"Retry-After": "5"})
    return _page(404, _("Nothing on this square"), _("There is no such page or game. Check the address."))


def server_error(request: HttpRequest) -> HttpResponse:
    explanation = _("The fault is ours. Every move that was played is saved, so try again in a moment.")
    return _page(500, _("Something went wrong"), explanation)


def too_large(is_import: bool) -> HttpResponse:
    explanation = _("A form may hold at most {size} KB.").format(size=settings.FORM_MAX_BYTES // 1024)
    if is_import:
        explanation = _("A file can have 50 MB, or 10 MB for a guest. Split it, and import the parts.")
    return _page(413, _("That is too large"), explanation)


def address_too_long(most: int) -> HttpResponse:
    text = _(
        "The page’s address has more than {most} characters, so nothing was done. Go back and shorten it."
    )
    return _page(414, _("That is too long"), text.format(most=intcomma(most)))


def field_too_long(name: str, most: int) -> HttpResponse:
    text = _(
        "The field “{name}” has more than {most} characters, so nothing was done. Go back and shorten it."
    )
    return _page(400, _("That is too long"), text.format(name=name, most=intcomma(most)))


def too_slow(seconds: int, import_seconds: int) -> HttpResponse:
    explanation = _(
        "A form must arrive within {seconds} seconds, and an imported file within {import_seconds}. "
        "Go back and send it again, on a better connection if you can."
    ).format(seconds=seconds, import_seconds=import_seconds)
    return _page(408, _("That took too long to send"), explanation)


def unreadable() -> HttpResponse:
    explanation = _("Its Content-Type or the headers of its parts could not be read. Send it as UTF-8.")
    return _page(400, _("That request did not work"), explanation)


def not_admitted(refusal: Refusal) -> HttpResponse:
    status, explanation = refusal.value
    return _page(status, _("Too much at once"), explanation, **{"Retry-After": "60"})


def unavailable() -> HttpResponse:
    explanation = _("The site cannot reach its database, so that was not done. Please try again in a moment.")
    return _page(503, _("Not available just now"), explanation)
