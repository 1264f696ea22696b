"""The account pages that allauth lacks or needs adjusted."""

from typing import Any

from allauth.account import views as allauth_views
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.identity import emails
from accounts.identity.adapter import mail_failed
from accounts.identity.forms import PASSWORD_GUESSES, ChangeEmailForm, PasswordForm
from accounts.limits import receipts
from accounts.limits.throttle import account_client_of
from accounts.models import AccountRequest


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
        if (is_removal or "action_add" in request.POST) and PASSWORD_GUESSES.is_exceeded(
            account_client_of(request)
        ):
            return _too_many_guesses(request)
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


def _too_many_guesses(request: HttpRequest) -> HttpResponse:
    wait = PASSWORD_GUESSES.wait(account_client_of(request))
    return render(request, "429.html", {"wait": wait}, status=429)


@login_required
def delete_account(request: AccountRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/delete.html", {"form": PasswordForm(user=request.user)})
    if PASSWORD_GUESSES.is_exceeded(account_client_of(request)):
        return _too_many_guesses(request)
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
