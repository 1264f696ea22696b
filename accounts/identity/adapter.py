"""allauth's policy. Mail may be missing or failing: that stops nothing, and is never reported as sent."""

import logging
from contextlib import nullcontext
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import filter_users_by_email
from allauth.core import context, ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import MAX_URL_LENGTH
from django.utils.translation import gettext_lazy as _

from accounts import lookalikes, sending
from accounts.identity import handovers, usernames
from accounts.identity.session_cookie import save_now
from accounts.models import User
from accounts.preferences import reader

logger = logging.getLogger(__name__)

# The navigation shows these well enough.
_SILENT = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}
_CLAIMS_MAIL_WAS_SENT = "account/messages/email_confirmation_sent.txt"
_LINK_NOT_SENT = _(
    "The site could not send the link that confirms your email address. "
    "You can ask for it again in your account’s settings."
)


def mail_failed(request: HttpRequest) -> bool:
    return getattr(request, "mail_failed", False)


class SignInLockMiddleware(MiddlewareMixin):
    """A form that is refused because of too many wrong passwords is a 429. allauth's views answer 200."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if getattr(request, "sign_in_is_locked", False):
            response.status_code = 429
        return response


class AccountAdapter(DefaultAccountAdapter):
    @property
    def error_messages(self) -> dict[str, str]:
        words = _("Too many wrong passwords, so signing in is locked for up to {count} minutes.")
        locked = words.format(count=settings.SIGN_IN_LOCK_MINUTES)
        if settings.MAIL_IS_SET_UP:
            locked += " " + _("Resetting your password lifts the lock.")
        return {**DefaultAccountAdapter.error_messages, "too_many_login_attempts": locked}

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count for an account. allauth keeps one for each Host header, and each name for the account."""
        login = str(credentials.get("email") or credentials.get("username") or "")
        account = next(iter(filter_users_by_email(login)), None) or User.signing_in_as(login)
        return f"account:{account.pk}" if account else f"unknown:{lookalikes.folded(login)}"

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return usernames.validate(username)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """allauth is given the name as it is stored, since SQLite ignores the case of A to Z only."""
        if account := User.signing_in_as(credentials.get("username") or ""):
            credentials["username"] = account.username
        return super().authenticate(request, **credentials)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            request.sign_in_is_locked = True  # type: ignore[attr-defined]
            raise

    def is_safe_url(self, url: str) -> bool:
        """allauth would parse `next`, and so normalise its host, before Django looks at its length."""
        return len(url) <= MAX_URL_LENGTH and super().is_safe_url(url)

    def set_password(self, user: Any, password: str) -> None:
        super().set_password(user, password)
        # allauth finds the lock by the account's email address, and it may have none.
        self._delete_login_attempts_cached_email(context.request, username=user.username)

    def login(self, request: HttpRequest, user: Any) -> None:
        """One transaction replaces the guest's session and notes the hand-over of what they own."""
        with transaction.atomic():
            handovers.begin(request, user)
            super().login(request, user)
            save_now(request)

    def post_login(self, request: HttpRequest, user: Any, **details: Any) -> Any:
        handovers.carry_out(request, user)
        return super().post_login(request, user, **details)

    def send_mail(self, template_prefix: str, email: str, details: dict[str, Any]) -> None:
        request = context.request
        request.mail_failed = not settings.MAIL_IS_SET_UP
        if not settings.MAIL_IS_SET_UP:
            return
        site = {"name": settings.SITE_NAME, "domain": request.get_host()}
        details = {"email": email, **details, "current_site": site}
        try:
            # An address that no account has is written to in the language of whoever asked.
            with reader.writing_to(details["user"]) if "user" in details else nullcontext():
                mail = self.render_mail(template_prefix, email, details)
            if not sending.send_in_request(mail):
                messages.info(
                    request, _("The mail server is slow just now, so the email may take ten minutes.")
                )
        except sending.ERRORS as error:
            logger.error("Could not send the mail %s: %s", template_prefix, sending.describe(error))
            request.mail_failed = True

    def send_confirmation_mail(self, request: HttpRequest, confirmation: Any, signup: bool) -> None:
        super().send_confirmation_mail(request, confirmation, signup)
        if mail_failed(request):
            # A link that never left must not delay the next one.
            ratelimit.clear(request, action="confirm_email", key=confirmation.email_address.email.lower())
            if settings.MAIL_IS_SET_UP:
                messages.error(request, _LINK_NOT_SENT)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        is_untrue = message_template == _CLAIMS_MAIL_WAS_SENT and mail_failed(request)
        if not (is_untrue or message_template in _SILENT):
            super().add_message(request, level, message_template, *args, **kwargs)
