from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.throttle import Throttle, client_of

_ATTEMPTS = Throttle("admin-login", per_browser="5/5 minutes", per_address="10/5 minutes;100/day")


def login(request: HttpRequest) -> HttpResponse:
    """The admin's own form, which allauth's limits do not reach."""
    if request.method == "POST" and not _ATTEMPTS.try_count(client_of(request)):
        return render(request, "429.html", {"wait": _ATTEMPTS.wait(client_of(request))}, status=429)
    return admin.site.login(request)
