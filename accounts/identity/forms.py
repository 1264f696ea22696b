from typing import Any

from allauth.account import forms as allauth_forms
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.identity import emails
from accounts.limits.throttle import Throttle, account_client_of
from accounts.models import User

PASSWORD_GUESSES = Throttle("password", per_browser="5/5 minutes", per_address="100/15 minutes")


class SignupForm(allauth_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("Other players see it, and it cannot be changed.")
        self.fields["username"].widget.attrs["autocapitalize"] = "off"
        self.fields["email"].help_text = (
            _("Without it, a forgotten password cannot be reset.")
            if settings.MAIL_IS_SET_UP
            else _("This site sends no email, so a forgotten password cannot be reset.")
        )
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["email"].label = _("Email (optional)")
        self.fields["password2"].label = _("Password (again)")
        self.order_fields(["username", "password1", "password2", "email"])


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")


class NameForm(forms.Form):
    username = forms.CharField(label=_("Username"), widget=forms.TextInput({"autocapitalize": "off"}))


class PasswordForm(forms.Form):
    """A session lasts a year, so it alone does not prove who is at the keyboard."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            PASSWORD_GUESSES.count(account_client_of(context.request))
            raise forms.ValidationError(_("That is not your password."))
        return ""


class ChangeEmailForm(PasswordForm, allauth_forms.AddEmailForm):
    """Takes effect at once. allauth would wait for a confirmation, which needs working mail."""

    def clean_email(self) -> str:
        email: str = super().clean_email()
        emails.validate_unused(email, self.user)
        return email

    def save(self, request: HttpRequest) -> Any:
        address = emails.replace_address(self.user, self.cleaned_data["email"])
        assert address
        messages.success(request, _("Your email address is now {email}.").format(email=address.email))
        address.send_confirmation(request)
        return address
