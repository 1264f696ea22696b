from urllib.parse import urlsplit

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.identity.visitors import visitor_of
from accounts.models import PushSubscription, User
from accounts.preferences import languages, reader


@require_POST
@csrf_exempt
def choose_language(request: HttpRequest) -> HttpResponse:
    """The menu is on every page, and reading one sets no cookie. So `Origin` stands in for a CSRF token."""
    if not _is_here(request, request.headers.get("Origin", "/")):
        raise PermissionDenied
    if (language := request.POST.get("language", "")) not in languages.codes():
        raise BadRequest
    if (visitor := visitor_of(request)).user_id:
        User.objects.filter(pk=visitor.user_id).update(language=language)
    elif visitor.key:
        PushSubscription.objects.filter(**visitor.as_owner).update(language=language)
    response = HttpResponseRedirect(languages.localised(_page_before(request, language), language))
    languages.remember(response, language)
    return response


def _page_before(request: HttpRequest, language: str) -> str:
    """A script names it, since a game takes the front page's place without a load."""
    for url in (request.POST.get("next", ""), request.headers.get("Referer", "")):
        if _is_here(request, url) and reader.is_translated((page := urlsplit(url)).path, language):
            return page._replace(scheme="", netloc="").geturl()
    return "/"


def _is_here(request: HttpRequest, url: str) -> bool:
    return url != "null" and url_has_allowed_host_and_scheme(url, request.get_host())
