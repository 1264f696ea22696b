from dataclasses import dataclass

from django import template
from django.urls import reverse

register = template.Library()

# Each group's pages, by route.
MENU = {
    "Play": {"home": "Start a game", "my-games": "My games", "join": "Join with a code"},
    "Learn": {
        "learn": "Course",
        "practice": "Practice",
        "puzzles": "Puzzles",
        "drills": "Drills",
        "rules": "Rules",
        "strategy": "Strategy",
        "openings": "Openings",
        "faq": "FAQ",
    },
    "Compete": {"tournaments": "Tournaments", "leaderboard": "Leaderboard"},
    "Study": {"analysis": "Analysis", "editor": "Position editor", "library": "Library"},
}
# Collections and their games have addresses under the import page's.
_ALSO_CURRENT_UNDER = {"library": "import"}


@dataclass(frozen=True)
class Link:
    route: str
    label: str
    url: str
    is_current: bool


@dataclass(frozen=True)
class Group:
    title: str
    links: list[Link]

    @property
    def is_current(self) -> bool:
        return any(link.is_current for link in self.links)


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> list[Group]:
    path = getattr(context.get("request"), "path", "")

    def link(route: str, label: str) -> Link:
        url = reverse(route)
        roots = (url, reverse(_ALSO_CURRENT_UNDER[route])) if route in _ALSO_CURRENT_UNDER else url
        return Link(route, label, url, path == url or (url != "/" and path.startswith(roots)))

    return [Group(title, [link(*page) for page in pages.items()]) for title, pages in MENU.items()]


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, route: str) -> str:
    """For signing in or up, or choosing colours, which then returns to this page."""
    request = context.get("request")
    if request is None:
        return reverse(route)
    # These pages are themselves only a stop on the way.
    is_stop = request.path.startswith((reverse("account"), reverse("colours"), "/unsubscribe/"))
    back = request.GET.get("next") if is_stop else request.get_full_path()
    return reverse(route, query={"next": back} if back else None)
