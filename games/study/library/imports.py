"""The page for bringing in games from PDN."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from accounts.throttle import Throttle, client_of
from accounts.visitors import player_of, reserves_guest, visitor_of
from games.errors import RefusedError
from games.study.library import storage
from games.study.library.forms import ImportForm
from games.study.library.volume import count_volume
from games.study.models import GUEST_COLLECTION_LIFE, Collection

_IMPORTS = Throttle("import", per_browser="20/10 minutes", per_address="200/hour;500/day")


@reserves_guest
def import_games(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if request.method != "POST":
        return _form_page(request, ImportForm(visitor, initial={"collection": request.GET.get("collection")}))
    form = ImportForm(visitor, request.POST, request.FILES)
    try:
        if not _IMPORTS.try_count(client := client_of(request)):
            wait = _IMPORTS.wait(client)
            raise RefusedError("too_fast", f"Too many files have been imported from here. Wait {wait}.")
        if not form.is_valid():
            return _form_page(request, form, status=400)
        return redirect(_store(request, form.cleaned_data["games"], form.cleaned_data["target"]))
    except RefusedError as refusal:
        return _form_page(request, form.unbound(), status=429, refusal=str(refusal))


def _store(request: HttpRequest, games: storage.NewGames, target: Collection) -> Collection:
    # Before it is counted, so that a visitor who must make room first is not charged twice.
    storage.require_room(visitor_of(request), target, games.size)
    count_volume(client_of(request), games.size)
    collection = games.save(player_of(request), target)
    if collection is not target:
        added = sum(batch.count for batch in games.unread)
        messages.success(request, f"{added:,} game{pluralize(added)} added at the end.")
    return collection


def _form_page(request: HttpRequest, form: ImportForm, status: int = 200, refusal: str = "") -> HttpResponse:
    context = {
        "form": form,
        "refusal": refusal,
        "has_collections": storage.own(form.visitor).exists(),
        "days": GUEST_COLLECTION_LIFE.days,
        "limits": storage.allowance_of(form.visitor).file,
        "account_limits": storage.FOR_AN_ACCOUNT.file,
    }
    return render(request, "study/library/import.html", context, status=status)
