"""A slow game's private board: for trying lines, and for leaving conditional replies."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity.visitors import visitor_of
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
