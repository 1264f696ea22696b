"""A slow game's private board, for trying lines and leaving conditional replies; and holidays."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity.visitors import visitor_of
from games.correspondence import holidays
from games.errors import RefusedError
from games.models import Kind, Status
from games.play import snapshots, store


@require_safe
@never_cache
def lines(request: HttpRequest, match_id: str) -> HttpResponse:
    match, visitor = store.load(match_id), visitor_of(request)
    if not (match.kind == Kind.SLOW and match.status == Status.PLAYING and match.sides_of(visitor)):
        return redirect(match)
    state = snapshots.state_for(visitor, match)
    return render(request, "games/lines.html", {"match": match, "state": state})


@require_POST
def holiday(request: HttpRequest) -> HttpResponse:
    visitor, days = visitor_of(request), request.POST.get("days", "").strip()[:6]
    try:
        if "end" in request.POST:
            holidays.end(visitor)
            messages.success(request, _("Welcome back. Your clocks are running again."))
        else:
            holidays.begin(visitor, int(days) if days.isdecimal() else 0)
            messages.success(request, _("Enjoy your holiday. Your slow games will wait."))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect("my-games")
