"""Whose language and colours words are made in. An account's language is that of its last page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.models import User
from accounts.preferences import colours


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A page has read the account for its header already, so only a change of language costs a query."""

    def serve(request: HttpRequest) -> HttpResponse:
        with colours.override(lambda: colours.is_white_chosen(request.user, request.session)):
            response, user = get_response(request), request.user
        is_page = response.status_code == 200 and response.get("Content-Type", "").startswith("text/html")
        # The page is worth more than the change, which the next one will try again.
        with suppress(OperationalError):
            if is_page and isinstance(user, User) and user.language != request.LANGUAGE_CODE:
                User.objects.filter(pk=user.pk).update(language=request.LANGUAGE_CODE)
        return response

    return serve


@contextmanager
def writing_to(user: User) -> Iterator[None]:
    """Words are made in this account's language and colours, whoever is being served."""
    with translation.override(user.language), colours.override(lambda: user.prefers_white):
        yield
