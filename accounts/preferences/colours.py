"""A visitor may have the side that faces Red called White, and its pieces drawn white."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.utils.translation import gettext_lazy as _

from accounts.models import User

SESSION_KEY = "prefers_white"

_NAMES = {"red": _("Red"), "black": _("Black"), "white": _("White")}
# Whether the reader has chosen White. It is a function, so that a page with no colours reads no session.
prefers_white: ContextVar[Callable[[], bool]] = ContextVar("prefers_white", default=bool)


def shown(colour: str, *, facing: str) -> str:
    """The colour in which the reader sees a side."""
    return "white" if facing == "red" and prefers_white.get()() else colour


def name(colour: str, *, facing: str) -> str:
    return str(_NAMES[shown(colour, facing=facing)])


@contextmanager
def override(choice: Callable[[], bool]) -> Iterator[None]:
    before = prefers_white.set(choice)
    try:
        yield
    finally:
        prefers_white.reset(before)


def is_white_chosen(user: User | AnonymousUser, session: SessionBase) -> bool:
    return user.prefers_white if isinstance(user, User) else bool(session.get(SESSION_KEY))
