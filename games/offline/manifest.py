"""Describes the site to a browser that installs it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

_PAPER = "#faf6ee"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    # The piece keeps within the circle that every mask leaves, so one picture serves both purposes.
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    shortcuts = {"puzzles": _("Puzzles"), "learn": _("Lessons"), "my-games": _("My games")}
    data = {
        "id": "/",
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": _("Checkers against the AI or a friend, with lessons and puzzles. It works offline."),
        "lang": request.LANGUAGE_CODE,
        "categories": ["games"],
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
    }
    return JsonResponse(data, content_type="application/manifest+json")
