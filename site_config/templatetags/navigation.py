from functools import cache, partial
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.preferences import languages
from games.desk.models import Case

register = template.Library()


class Entry(NamedTuple):
    route: str
    label: object
    # The outline of its icon.
    icon: str
    # The routes of the pages that it leads on to. It is marked on those too.
    leads_to: tuple[str, ...] = ()


MENU = (
    Entry("home", pgettext_lazy("menu", "Play"), "M12 3a9 9 0 1 0 .01 0M12 7.5a4.5 4.5 0 1 0 .01 0"),
    Entry("my-games", _("My games"), "M4 4h16v16H4zM12 4v16M4 12h16", ("join",)),
    Entry("puzzles", _("Puzzles"), "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4"),
    Entry(
        "learn",
        pgettext_lazy("menu", "Learn"),
        "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
        ("practice", "drills", "rules", "strategy", "openings", "faq", "guide"),
    ),
    Entry("leaderboard", _("Leaderboard"), "M9 20V5h6v15M9 11H3v9h18v-6h-6"),
    Entry(
        "tournaments",
        _("Tournaments"),
        "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
    ),
    Entry("analysis", _("Analysis"), "M10 3a7 7 0 1 0 .01 0M15 15l6 6", ("editor", "library", "import")),
)


@cache
def _address(route: str, language: str) -> str:
    """The menu is on every page, and needs dozens."""
    return reverse(route)


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> list[tuple[Entry, str, str]]:
    """Each entry with its address, and its `aria-current`."""
    path = getattr(context.get("request"), "path", "")
    address = partial(_address, language=get_language())

    def current(entry: Entry) -> str:
        if path == address(entry.route):
            return "page"
        roots = tuple(address(route) for route in (entry.route, *entry.leads_to) if route != "home")
        return "true" if path.startswith(roots) else ""

    return [(entry, address(entry.route), current(entry)) for entry in MENU]


@register.simple_tag
def waiting_on_desk() -> str:
    """For staff, who may have no mail to tell them."""
    count = Case.objects.waiting()[:100].count()
    return "99+" if count > 99 else str(count or "")


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, route: str) -> str:
    """For signing in or up, or choosing colours, which then returns to this page."""
    request = context.get("request")
    if request is None:
        return reverse(route)
    # These pages are themselves only a stop on the way.
    is_stop = languages.neutral(request.path).startswith(("/accounts/", "/colours/", "/unsubscribe/"))
    back = request.GET.get("next") if is_stop else request.get_full_path()
    return reverse(route, query={"next": back} if back else None)
