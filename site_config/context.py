from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest | None = None) -> dict[str, str]:
    return {"site_name": settings.SITE_NAME, "ai_name": settings.AI_NAME}
