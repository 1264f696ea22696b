"""The books' colours: a visitor may have the second side called White, and its pieces white.

The site's text is written with Red and Black, and reworded as it is shown. `static/js/colours.js` does the
same for what scripts are sent.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import User

SESSION_KEY = "book_colours"
# In quotation marks, “Black” is the books' own word or a player's name, and stays.
_BLACK = re.compile(r"“[^”]*”|\bBlack\b|\bblack(?= (?:man|men|king|piece|move))")
_WHITE = {"Black": "White", "black": "white"}

_NAMES = {"red": _("Red"), "black": _("Black"), "white": _("White")}
# Whether the reader has chosen White. It is a function, so that a page with no colours reads no session.
prefers_white: ContextVar[Callable[[], bool]] = ContextVar("prefers_white", default=bool)


def shown(colour: str, *, facing: str) -> str:
    """The colour in which the reader sees a side."""
    return "white" if facing == "red" and prefers_white.get()() else colour


def name(colour: str, *, facing: str) -> str:
    return str(_NAMES[shown(colour, facing=facing)])


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def serve(request: HttpRequest) -> HttpResponse:
        before = prefers_white.set(partial(uses_book_colours, request))
        try:
            return get_response(request)
        finally:
            prefers_white.reset(before)

    return serve


def uses_book_colours(request: HttpRequest) -> bool:
    if isinstance(request.user, User):
        return request.user.book_colours
    return bool(request.session.get(SESSION_KEY))


def choose(request: HttpRequest, *, books: bool) -> None:
    if isinstance(request.user, User):
        request.user.book_colours = books
        request.user.save(update_fields=["book_colours"])
    else:
        request.session[SESSION_KEY] = books


def reword(text: str, books: object) -> str:
    """Only for the site's own sentences, never for a name or an imported tag."""
    return _BLACK.sub(lambda found: _WHITE.get(found[0], found[0]), text) if books else text


def reword_form(form: forms.Form, books: object) -> None:
    """Its labels and choices."""
    for field in form.fields.values():
        field.label = field.label and reword(str(field.label), books)
        if isinstance(field, forms.ChoiceField):
            field.choices = [(value, reword(label, books)) for value, label in field.widget.choices]
