"""Has the browser drop the pages that it kept of an account which signs out."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

_MARK = "has_signed_out"


@receiver(user_logged_out)
def _mark(request: HttpRequest, **kwargs: Any) -> None:
    setattr(request, _MARK, True)


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def serve(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if hasattr(request, _MARK):
            # Not "storage", which would also remove the service worker and the settings.
            response["Clear-Site-Data"] = '"cache"'
        return response

    return serve
