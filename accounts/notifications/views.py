from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.models import AccountRequest, News, User
from accounts.notifications import mail


@login_required
@require_POST
def choose_mail(request: AccountRequest) -> HttpResponse:
    wanted = request.POST.getlist("news")
    User.objects.filter(pk=request.user.pk).update(**{kind.switch: kind in wanted for kind in News})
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
        User.objects.filter(pk=user_id).update(**{kind.switch: False for kind in News})
    return render(request, "accounts/unsubscribe.html", {"is_done": is_done})
