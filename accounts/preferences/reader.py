"""Whose language and colours words are made in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.models import User
from accounts.preferences import colours, languages


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def serve(request: HttpRequest) -> HttpResponse:
        if address := _in_chosen_language(request):
            return HttpResponseRedirect(address, headers={"Vary": "Cookie"})
        with colours.override(lambda: colours.is_white_chosen(request.user, request.session)):
            response = get_response(request)
        is_page = response.status_code == 200 and response.get("Content-Type", "").startswith("text/html")
        if is_page:
            patch_vary_headers(response, ["Accept-Language"])  # For the offer of another language.
        # Both have read the account already, so only a change of language costs a query.
        if (is_page or getattr(request, "has_signed_in", False)) and isinstance(request.user, User):
            _share_language(request, response, request.user)
        return response

    return serve


def is_translated(path: str, language: str) -> bool:
    """The desk, for one, has only its English address."""
    with translation.override(language):
        return bool(is_valid_path(languages.localised(path)))


def _in_chosen_language(request: HttpRequest) -> str | None:
    """Only an address that names no language leads on to the chosen one."""
    chosen, path = languages.chosen(request), request.path
    if not chosen or chosen == settings.LANGUAGE_CODE or request.method not in ("GET", "HEAD"):
        return None
    if path.endswith("/") and path == languages.neutral(path) and is_translated(path, chosen):
        return languages.localised(request.get_full_path(), chosen)
    return None


def _share_language(request: HttpRequest, response: HttpResponse, user: User) -> None:
    """A browser's choice becomes the account's, for its mail. A browser with none takes the account's."""
    language = languages.chosen(request)
    if not language:
        # If neither has chosen, a page that suits the browser does. A friend's link in another does not.
        follows_page = user.language == settings.LANGUAGE_CODE and not languages.offered(request)
        language = request.LANGUAGE_CODE if follows_page else user.language
        if language != settings.LANGUAGE_CODE:
            languages.remember(response, language)
    # The page is worth more than the change, which the next one will try again.
    with suppress(OperationalError):
        if user.language != language:
            User.objects.filter(pk=user.pk).update(language=language)


@contextmanager
def writing_to(user: User) -> Iterator[None]:
    """Words are made in this account's language and colours, whoever is being served."""
    with translation.override(user.language), colours.override(lambda: user.prefers_white):
        yield
