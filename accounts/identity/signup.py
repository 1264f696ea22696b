"""Signing up. The account, its session and the hand-over of the guest's games are one transaction."""

from contextlib import suppress
from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.identity import emails
from accounts.limits import receipts
from accounts.models import User


class SignupView(allauth_views.SignupView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """A form whose reply was lost comes again, and then signs in to the account that it made."""
        if self._receipt_key and receipts.find(self._receipt_key):
            credentials = {
                "username": request.POST["username"].strip(),
                "password": request.POST["password1"],
            }
            with suppress(ValidationError):  # Signing in is locked.
                if user := get_adapter().authenticate(request, **credentials):
                    get_adapter().login(request, user)
                    return self._welcome(user)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        # The password is hashed before the transaction, and the mail is sent after it: both are slow.
        user = get_adapter().save_user(
            self.request, User(language=self.request.LANGUAGE_CODE), form, commit=False
        )
        try:
            with transaction.atomic():
                user.save()
                address = emails.replace_address(user, user.email)
                if self._receipt_key:
                    receipts.store(self._receipt_key, user.get_absolute_url())
                get_adapter().login(self.request, user)
        except IntegrityError:
            form.add_error("username", _("That name was taken a moment ago. If it was by you, sign in."))
            return self.form_invalid(form)
        response = self._welcome(user)
        if address:
            send_verification_email_to_address(self.request, address, signup=True)
        return response

    @property
    def _receipt_key(self) -> str:
        """Not the form's own key, for which the middleware would redirect without signing in."""
        key = receipts.form_key(self.request)
        return key and receipts.key_for("sign-up", key)

    def _welcome(self, user: User) -> Any:
        unused = dict.fromkeys(("email", "email_verification", "signal_kwargs"))
        return get_adapter().post_login(
            self.request, user, signup=True, redirect_url=self.get_success_url(), **unused
        )
