from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str) -> str:
    url = reverse(route)
    path = getattr(context.get("request"), "path", "")
    if path == url or (url != "/" and path.startswith(url)):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, route: str) -> str:
    """For signing in or up, which then returns to this page."""
    request = context.get("request")
    if request is None:
        return reverse(route)
    # An account page is itself only a stop on the way.
    back = request.GET.get("next") if request.path.startswith(reverse("account")) else request.get_full_path()
    return reverse(route, query={"next": back} if back else None)
