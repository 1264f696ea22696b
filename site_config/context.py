from django.conf import settings
from django.http import HttpRequest

from games.offline import release


def site(request: HttpRequest | None = None) -> dict[str, object]:
    return {
        "site_name": settings.SITE_NAME,
        "ai_name": settings.AI_NAME,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "release": release.name(),
        # Not called here, because an error page must not read the session.
        "edition": release.edition,
        # With DEBUG, a file keeps its address when it changes, so it must not be cached.
        "has_service_worker": not settings.DEBUG,
        "recovery_script": settings.RECOVERY_SCRIPT,
        "double_tap_script": settings.DOUBLE_TAP_SCRIPT,
        "first_paint_script": settings.FIRST_PAINT_SCRIPT,
    }
