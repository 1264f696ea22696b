"""The account pages that allauth lacks or needs adjusted."""

from contextlib import suppress
from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.identity import emails, renaming, usernames
from accounts.identity.adapter import mail_failed
from accounts.identity.forms import PASSWORD_GUESSES, ChangeEmailForm, NameForm, PasswordForm
from accounts.limits import receipts
from accounts.limits.throttle import account_client_of
from accounts.models import AccountRequest, User


class SignupView(allauth_views.SignupView):
    """The account, its session and the hand-over of the guest's games are one transaction."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """A form whose reply was lost comes again, and then signs in to the account that it made."""
        if self._receipt_key and receipts.find(self._receipt_key):
            username, password = request.POST["username"].strip(), request.POST["password1"]
            with suppress(ValidationError):  # Signing in is locked.
                user = get_adapter().authenticate(request, username=username, password=password)
                if user and user.is_active and not is_mfa_enabled(user):
                    get_adapter().login(request, user)
                    return self._welcome(user)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        # The password is hashed before the transaction, and the mail is sent after it: both are slow.
        user = User(language=self.request.LANGUAGE_CODE)
        get_adapter().save_user(self.request, user, form, commit=False)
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


class PasswordResetView(allauth_views.PasswordResetView):
    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        if not mail_failed(self.request):
            return response
        form.add_error(None, _("The site could not send the email just now. Please try again later."))
        return self.form_invalid(form)


class EmailView(allauth_views.EmailView):
    def get_context_data(self, **kwargs: Any) -> Any:
        unsent = PasswordForm(user=self.request.user, auto_id="remove_%s")
        return {"removal": unsent} | super().get_context_data(**kwargs)

    def post(self, request: AccountRequest, *args: Any, **kwargs: Any) -> Any:
        is_removal = "action_remove" in request.POST
        if (is_removal or "action_add" in request.POST) and (refusal := _too_many_guesses(request)):
            return refusal
        if not is_removal:
            return super().post(request, *args, **kwargs)
        form = PasswordForm(request.POST, user=request.user, auto_id="remove_%s")
        if not form.is_valid():
            unsent = ChangeEmailForm(user=request.user)
            return self.render_to_response(self.get_context_data(form=unsent, removal=form), status=400)
        emails.replace_address(request.user, "")
        messages.success(request, _("Your email address has been removed."))
        return redirect("account_email")

    def _action_send(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super()._action_send(request, *args, **kwargs)
        # allauth says nothing of a mail that it holds back.
        if not self._did_send_verification_email:
            messages.info(
                request, _("A link was sent a moment ago. You can ask for another in three minutes.")
            )
        return response


def _too_many_guesses(request: HttpRequest) -> HttpResponse | None:
    if PASSWORD_GUESSES.is_exceeded(client := account_client_of(request)):
        return render(request, "429.html", {"wait": PASSWORD_GUESSES.wait(client)}, status=429)
    return None


@login_required
def choose_name(request: AccountRequest) -> HttpResponse:
    """For a player whom staff have renamed."""
    user = request.user
    if not user.may_choose_name:
        return redirect(user)
    form = NameForm(request.POST or None, initial={"username": user.username})
    try:
        if form.is_valid():
            if (name := usernames.validate(form.cleaned_data["username"], user)) != user.username:
                renaming.rename(user, name)
            User.objects.filter(pk=user.pk).update(may_choose_name=False)
            return redirect(user)
    except ValidationError as refusal:
        form.add_error("username", refusal)
    return render(request, "accounts/choose_name.html", {"form": form}, status=400 if form.is_bound else 200)


@login_required
def delete_account(request: AccountRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/delete.html", {"form": PasswordForm(user=request.user)})
    if refusal := _too_many_guesses(request):
        return refusal
    form = PasswordForm(request.POST, user=request.user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form}, status=400)
    done = _("Your account has been deleted.")
    with transaction.atomic():
        request.user.delete()
        auth.logout(request)
        receipts.store_for_form(request, reverse("home"), done)
    messages.success(request, done)
    return redirect("home")
