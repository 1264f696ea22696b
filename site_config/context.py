from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest | None = None) -> dict[str, str | bool]:
    return {
        "site_name": settings.SITE_NAME,
        "ai_name": settings.AI_NAME,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "recovery_script": settings.RECOVERY_SCRIPT,
    }
