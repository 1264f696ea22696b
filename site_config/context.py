from django.conf import settings
from django.http import HttpRequest

from accounts.preferences.colours import uses_book_colours


def site(request: HttpRequest | None = None) -> dict[str, str | bool]:
    books = request is not None and hasattr(request, "user") and uses_book_colours(request)
    return {
        "site_name": settings.SITE_NAME,
        "recovery_script": settings.RECOVERY_SCRIPT,
        "ai_name": settings.AI_NAME,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "book_colours": books,
        "black_name": "White" if books else "Black",
    }
