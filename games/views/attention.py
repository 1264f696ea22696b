"""Whether a request shows that its visitor is looking."""

from django.http import HttpRequest


def is_opened_by_hand(request: HttpRequest) -> bool:
    """False if the browser says that a script loaded the page, as it does when the next game starts.

    A program says nothing either way, and neither does a browser over plain HTTP.
    """
    return "Sec-Fetch-User" in request.headers or "Sec-Fetch-Mode" not in request.headers
