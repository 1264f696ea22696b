from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.limits.throttle import Throttle, client_of

_ATTEMPTS = Throttle("admin-login", per_browser="5/5 minutes", per_address="10/5 minutes;100/day")


class LoginForm(AdminAuthenticationForm):
    """Signs in through allauth, so that wrong passwords here count toward the account's lock."""

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        self.user_cache = get_adapter(self.request).authenticate(self.request, **self.cleaned_data)
        if self.user_cache is None:
            raise self.get_invalid_login_error()
        self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


def login(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not _ATTEMPTS.try_count(client_of(request)):
        return render(request, "429.html", {"wait": _ATTEMPTS.wait(client_of(request))}, status=429)
    return admin.site.login(request)
