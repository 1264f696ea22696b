"""Waiting for an opponent. The search itself runs over the page's socket."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.identity.visitors import player_of
from games.forms import SeekForm, SetupForm, error_messages
from games.views import home


@never_cache
def find(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    form = SeekForm(sent)
    if not form.is_valid():
        return home.refuse(request, SetupForm(sent), error_messages(form))
    options = form.options
    rated = options.rated and request.user.is_authenticated
    # A guest who takes up a rated seek asks for a rated game too, and gets a casual one.
    seek = {"ruleset": options.ruleset, "clock": options.time_control, "rated": "on" if options.rated else ""}
    player_of(request)
    if request.method == "POST":
        home.remember(request, SetupForm(sent), rated=rated)
        return redirect(f"{reverse('find')}?{urlencode(seek)}")
    context = {"seek": seek, "rated": rated, "query": urlencode(seek)}
    return render(request, "games/find.html", context | {"level": home.last_choices(request)["level"]})
