"""The account pages that allauth lacks or needs adjusted, and profiles."""

from typing import Any

from allauth.account import views as allauth_views
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.identity import emails
from accounts.identity.adapter import mail_failed
from accounts.identity.forms import ChangeEmailForm, PasswordForm
from accounts.limits import receipts
from accounts.limits.throttle import Throttle, account_client_of
from accounts.models import User
from accounts.preferences import challengers
from accounts.ratings import statistics
from accounts.ratings.ladder import Ladder

HISTORY_PAGE = 20
PASSWORD_GUESSES = Throttle("password", per_browser="5/5 minutes", per_address="100/15 minutes")
_MAIL_FAILED = "The site could not send the email just now. Please try again later."
_DELETED = "Your account has been deleted."


class PasswordResetView(allauth_views.PasswordResetView):
    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        if not mail_failed(self.request):
            return response
        form.add_error(None, _MAIL_FAILED)
        return self.form_invalid(form)


class EmailView(allauth_views.EmailView):
    def get_context_data(self, **kwargs: Any) -> Any:
        unsent = PasswordForm(user=self.request.user, auto_id="remove_%s")
        return {"removal": unsent} | super().get_context_data(**kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        is_removal = "action_remove" in request.POST
        if (is_removal or "action_add" in request.POST) and PASSWORD_GUESSES.is_exceeded(
            account_client_of(request)
        ):
            return _too_many_guesses(request)
        if not is_removal:
            return super().post(request, *args, **kwargs)
        assert isinstance(request.user, User)
        form = PasswordForm(request.POST, user=request.user, auto_id="remove_%s")
        if not form.is_valid():
            PASSWORD_GUESSES.count(account_client_of(request))
            unsent = ChangeEmailForm(user=request.user)
            return self.render_to_response(self.get_context_data(form=unsent, removal=form), status=400)
        emails.replace_address(request.user, "")
        messages.success(request, "Your email address has been removed.")
        return redirect("account_email")

    def _action_send(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super()._action_send(request, *args, **kwargs)
        # allauth says nothing of a mail that it holds back.
        if not self._did_send_verification_email:
            messages.info(request, "A link was sent a moment ago. You can ask for another in three minutes.")
        return response

    def form_invalid(self, form: Any) -> Any:
        if form.has_error("password"):
            PASSWORD_GUESSES.count(account_client_of(self.request))
        return super().form_invalid(form)


def _too_many_guesses(request: HttpRequest) -> HttpResponse:
    return render(
        request, "429.html", {"wait": PASSWORD_GUESSES.wait(account_client_of(request))}, status=429
    )


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    user = request.user
    if request.method != "POST":
        return render(request, "accounts/delete.html", {"form": PasswordForm(user=user)})
    if PASSWORD_GUESSES.is_exceeded(account_client_of(request)):
        return _too_many_guesses(request)
    form = PasswordForm(request.POST, user=user)
    if not form.is_valid():
        PASSWORD_GUESSES.count(account_client_of(request))
        return render(request, "accounts/delete.html", {"form": form}, status=400)
    with transaction.atomic():
        user.delete()
        auth.logout(request)
        receipts.store_for_form(request, reverse("home"), _DELETED)
    messages.success(request, _DELETED)
    return redirect("home")


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = player_or_404(username)
    history = player.results.counted().select_related("opponent").order_by("-finished_at", "-id")
    ratings = [
        (rating, Ladder(rating.ruleset).rank(rating), statistics.chart_of(player, rating.ruleset))
        for rating in player.ratings.order_by("ruleset")
    ]
    context = {
        "player": player,
        "record": statistics.record_of(player),
        "ratings": ratings,
        "page": Paginator(history, HISTORY_PAGE).get_page(request.GET.get("page")),
    }
    if isinstance(request.user, User) and request.user != player:
        context["score"] = statistics.score_against(request.user, player)
        context["is_blocked"] = challengers.has_blocked(request.user, player.pk)
    return render(request, "accounts/profile.html", context)


def player_or_404(username: str) -> User:
    if not username.isprintable():
        raise Http404
    return get_object_or_404(User.named(username))
