from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.encoding import escape_uri_path
from django.utils.text import capfirst
from django.utils.translation import get_language_info

from accounts.preferences import languages

register = template.Library()
register.filter("localised", languages.localised)
register.filter("chosen_language", lambda request: request and languages.chosen(request))
register.filter("offered_language", lambda request: request and languages.offered(request))


@register.simple_tag
def language_choices() -> list[tuple[str, str]]:
    return [(code, own_name(code)) for code in languages.codes()]


@register.filter
def own_name(language: str) -> str:
    """What its speakers call it."""
    return str(capfirst(get_language_info(language)["name_local"]))


@register.simple_tag
def alternates(request: HttpRequest) -> list[tuple[str, str]]:
    """Each `hreflang` with the page's address in that language."""
    origin, path = f"{request.scheme}://{request.get_host()}", escape_uri_path(request.path)
    named = {code: code for code in languages.codes()} | {"x-default": settings.LANGUAGE_CODE}
    return [(name, origin + languages.localised(path, code)) for name, code in named.items()]
