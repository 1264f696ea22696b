"""The settings page, and the forms for mail, challengers, presence, blocks and colours."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.blocking import blocks
from accounts.identity.visitors import visitor_of
from accounts.models import MAILED_NEWS, AccountRequest, ChallengesFrom, User
from accounts.notifications import mail
from accounts.preferences import challengers, colours


@login_required
@require_safe
def account(request: AccountRequest) -> HttpResponse:
    context = {
        "is_confirmed": bool(mail.confirmed_address(request.user)),
        "news": [(kind, getattr(request.user, kind.switch)) for kind in MAILED_NEWS],
        "challenges_from": ChallengesFrom.choices,
    }
    return render(request, "accounts/settings.html", context)


@login_required
@require_POST
def choose_mail(request: AccountRequest) -> HttpResponse:
    wanted = request.POST.getlist("news")
    User.objects.filter(pk=request.user.pk).update(**{kind.switch: kind in wanted for kind in MAILED_NEWS})
    messages.success(request, _("Your choices for email are saved."))
    return redirect("account")


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no cookie. Opening the link changes nothing, since scanners do that."""
    try:
        user_id = int(mail.UNSUBSCRIBE.unsign(token))
    except signing.BadSignature:
        raise Http404 from None
    if is_done := request.method == "POST":
        User.objects.filter(pk=user_id).update(**{kind.switch: False for kind in MAILED_NEWS})
    return render(request, "accounts/unsubscribe.html", {"is_done": is_done})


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
def choose_presence(request: AccountRequest) -> HttpResponse:
    hides = "hides_presence" in request.POST
    User.objects.filter(pk=request.user.pk).update(hides_presence=hides)
    messages.success(request, _("Your presence is hidden.") if hides else _("Your presence is shown."))
    return redirect("account")


@login_required
@require_POST
def acknowledge_refund(request: AccountRequest) -> HttpResponse:
    User.objects.filter(pk=request.user.pk).update(points_returned=0)
    return redirect(_way_back(request) or request.user)


@never_cache
def blocked(request: HttpRequest) -> HttpResponse:
    """For a guest too. A block is made on the page for reports."""
    own = blocks.made_by(visitor_of(request))
    if request.method != "POST":
        return render(
            request, "accounts/blocked.html", {"blocks": own.select_related("blocked").order_by("-id")}
        )
    if (chosen := request.POST.get("unblock", "")[:15]).isdecimal():
        own.filter(pk=int(chosen)).delete()
        messages.success(request, _("They are no longer blocked."))
    return redirect(_way_back(request) or "blocked")


@never_cache
def choose_colours(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        choice = {"prefers_white": colours.prefers_white.get()()}
        if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
            # The settings sheet asks so, and needs the cookie to send a change.
            get_token(request)
            return JsonResponse(choice)
        return render(request, "accounts/colours.html", {"next": _way_back(request), **choice})
    is_white = request.POST.get("colours") == "white"
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(prefers_white=is_white)
    else:
        request.session[colours.SESSION_KEY] = is_white
    # A message above a game would push its board down, and the new pieces say enough.
    if not (back := _way_back(request)):
        messages.success(request, _("Your colours are saved."))
    return redirect(back or "colours")


def _way_back(request: HttpRequest) -> str:
    path = request.POST.get("next") or request.GET.get("next", "")
    is_here = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    return path if is_here else ""
