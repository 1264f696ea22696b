from django import template
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

register = template.Library()

# Each group's pages, by route.
MENU = {
    pgettext_lazy("menu", "Play"): {
        "home": _("Start a game"),
        "my-games": _("My games"),
        "join": _("Join with a code"),
    },
    pgettext_lazy("menu", "Learn"): {
        "learn": _("Course"),
        "practice": pgettext_lazy("menu", "Practice"),
        "puzzles": _("Puzzles"),
        "drills": _("Drills"),
        "rules": _("Rules"),
        "strategy": _("Strategy"),
        "openings": _("Openings"),
        "faq": _("FAQ"),
    },
    pgettext_lazy("menu", "Compete"): {"tournaments": _("Tournaments"), "leaderboard": _("Leaderboard")},
    pgettext_lazy("menu", "Study"): {
        "analysis": _("Analysis"),
        "editor": _("Position editor"),
        "library": _("Library"),
    },
}
# Collections and their games have addresses under the import page's.
_ALSO_CURRENT_UNDER = {"library": "import"}


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> list[dict[str, object]]:
    path = getattr(context.get("request"), "path", "")

    def link(route: str, label: object) -> dict[str, object]:
        url = reverse(route)
        roots = (url, reverse(_ALSO_CURRENT_UNDER.get(route, route)))
        is_current = path == url or (url != "/" and path.startswith(roots))
        return {"route": route, "label": label, "url": url, "is_current": is_current}

    groups = {title: [link(*page) for page in pages.items()] for title, pages in MENU.items()}
    return [
        {"title": title, "links": links, "is_current": any(link["is_current"] for link in links)}
        for title, links in groups.items()
    ]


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
