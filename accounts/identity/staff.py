"""How staff sign in: the admin's form, and the second factor."""

from typing import Any

import segno
from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.totp.views import activate_totp
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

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
        if is_mfa_enabled(self.user_cache):
            # Django's view would sign them in at once.
            onward = get_next_redirect_url(self.request) or reverse("admin:index")
            raise ImmediateHttpResponse(perform_login(self.request, self.user_cache, redirect_url=onward))
        return self.cleaned_data


def login(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not _ATTEMPTS.try_count(client_of(request)):
        return render(request, "429.html", {"wait": _ATTEMPTS.wait(client_of(request))}, status=429)
    return admin.site.login(request)


class SecondFactorAdapter(DefaultMFAAdapter):
    def get_totp_issuer(self) -> str:
        return str(settings.SITE_NAME)

    def build_totp_svg(self, url: str) -> str:
        return segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3)


@login_required
def activate_second_factor(request: HttpRequest) -> Any:
    """Staff need no confirmed address for it. A player could so lock the owner of an address out."""
    if not request.user.is_staff:
        raise PermissionDenied
    return activate_totp(request)
