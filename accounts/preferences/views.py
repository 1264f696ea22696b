"""The pages and forms for what a visitor chooses: challengers and colours."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import AccountRequest, ChallengesFrom, User
from accounts.preferences import challengers, colours


@login_required
@require_POST
def choose_challengers(request: AccountRequest) -> HttpResponse:
    if (choice := request.POST.get("challenges_from", "")) in ChallengesFrom.values:
        challengers.take_from(request.user, ChallengesFrom(choice))
        messages.success(request, _("Your choice for challenges is saved."))
    else:
        messages.error(request, _("Choose who may challenge you."))
    return redirect("account")


@login_required
@require_POST
def block(request: AccountRequest, username: str) -> HttpResponse:
    user, other = request.user, get_object_or_404(User.named(username))
    if "allow" in request.POST:
        user.blocks.filter(blocked=other).delete()
        messages.success(
            request, _("You no longer refuse challenges from {name}.").format(name=other.username)
        )
    else:
        try:
            challengers.block(user, other)
            messages.success(request, _("You now refuse challenges from {name}.").format(name=other.username))
        except ValidationError as refusal:
            messages.error(request, refusal.message)
    return redirect(_way_back(request) or other)


@never_cache
def choose_colours(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {"next": _way_back(request), "prefers_white": colours.prefers_white.get()()}
        return render(request, "accounts/colours.html", context)
    colours.choose(request, white=request.POST.get("colours") == "white")
    # A message above a game would push its board down, and the new pieces say enough.
    if not (back := _way_back(request)):
        messages.success(request, _("Your colours are saved."))
    return redirect(back or "colours")


def _way_back(request: HttpRequest) -> str:
    path = request.POST.get("next") or request.GET.get("next", "")
    is_here = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    return path if is_here else ""
