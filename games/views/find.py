"""Looking for an opponent: the page that waits, and the forms that take, accept or stop a seek."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.identity.visitors import player_of, visitor_of
from accounts.limits.throttle import client_of
from games.errors import RefusedError
from games.forms import LIVE_CLOCKS, SLOW_CLOCKS, SeekForm, SetupForm, error_messages
from games.lobby import proposals, seeks, waiting
from games.models import Kind, Mode, Seek
from games.models.seek import search_query
from games.play import setup
from games.views import home

# What Play online asks for, until the visitor has chosen. A tap on their seek takes the first.
USUAL_CLOCKS = ["5+3", "3+2", "10+5"]
LAST_CLOCKS = "last_seek_clocks"


@never_cache
def find(request: HttpRequest) -> HttpResponse:
    """The page's socket begins the search too, so a link is enough."""
    sent = (request.POST if request.method == "POST" else request.GET).copy()
    if sent.get("mode") == Mode.SCREEN:
        # Play online was pressed, with the panel's own clock out of sight.
        sent.setlist("clock", last_clocks(request))
        sent["other_clock"] = ""
    form = SeekForm(sent)
    if not form.is_valid():
        return home.refuse(request, SetupForm(sent), error_messages(form))
    terms, visitor = form.terms, player_of(request)
    query = search_query(terms.ruleset, terms.clocks, rated=terms.rated)
    if request.method == "POST":
        _remember(request, terms)
        try:
            if form.cleaned_data["background"]:
                setup.count_new_game(client_of(request))
                seeks.begin(visitor, terms, in_background=True)
        except RefusedError as refusal:
            return home.refuse(request, SetupForm(sent), [str(refusal)], home.status_of(refusal))
        return redirect(reverse("find", query=query))
    is_slow = terms.kind == Kind.SLOW
    context = {
        "terms": terms,
        # A guest who takes up a rated seek asks for a rated game too, and gets a casual one.
        "rated": terms.rated and request.user.is_authenticated,
        "query": urlencode(query | {"background": "on"}, doseq=True),
        "level": home.next_level(request),
        "is_slow": is_slow,
        "seeks": waiting.list_for(visitor),
        "clocks": dict.fromkeys([*(SLOW_CLOCKS if is_slow else (*LIVE_CLOCKS, "")), *terms.clocks]),
        "other_kind": last_clocks(request) if is_slow else ["3d"],
    }
    return render(request, "games/find.html", context)


@require_POST
def take(request: HttpRequest) -> HttpResponse:
    try:
        setup.count_new_game(client_of(request))
        return _go_on(request, seeks.take(player_of(request), request.POST.get("seek", "")))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


@require_POST
def accept(request: HttpRequest) -> HttpResponse:
    try:
        return _go_on(request, seeks.accept(visitor_of(request)))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    seeks.stop(visitor_of(request), [Kind.SLOW if request.POST.get("kind") == Kind.SLOW else Kind.LIVE])
    return redirect("my-games" if "to_list" in request.POST else "home")


def last_clocks(request: HttpRequest) -> list[str]:
    return list(request.session.get(LAST_CLOCKS, USUAL_CLOCKS))


def _go_on(request: HttpRequest, seek: Seek) -> HttpResponse:
    """To the game, or to the page that waits for it."""
    proposals.pause_casual_clocks(visitor_of(request))
    return redirect(seek.match or seek)


def _remember(request: HttpRequest, terms: seeks.Terms) -> None:
    if "mode" in request.POST:
        home.remember(request, SetupForm(request.POST), rated=terms.rated and request.user.is_authenticated)
    elif terms.kind == Kind.LIVE:
        request.session[LAST_CLOCKS] = terms.clocks
