"""Bringing in games from PDN."""

import threading

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.throttle import Throttle, client_of
from games.engine import pdn
from games.study.library.forms import ImportForm
from games.study.models import UPLOAD_LIFE, ImportedGame, Upload

PAGE_SIZE = 50
_FAULTS_SHOWN = 20
_IMPORTS = Throttle("import", per_browser="20/10 minutes", per_address="200/hour;500/day")
# Reading is plain Python, and several readers at once would crowd out the live games.
_reading = threading.Lock()
_WAIT_SECONDS = 20


def import_games(request: HttpRequest) -> HttpResponse:
    def page(form: ImportForm, status: int, refusal: str = "") -> HttpResponse:
        context = {"form": form, "refusal": refusal, "days": UPLOAD_LIFE.days}
        return render(request, "study/import.html", context, status=status)

    if request.method != "POST":
        return page(ImportForm(), 200)
    unread = ImportForm(initial={"text": request.POST.get("text", "")})
    if not _IMPORTS.try_count(client_of(request)):
        return page(unread, 429, "Too many files have been imported from here. Wait a few minutes.")
    if not _reading.acquire(timeout=_WAIT_SECONDS):
        return page(unread, 503, "The site is busy reading other files. Please try again in a moment.")
    try:
        form = ImportForm(request.POST, request.FILES)
        form.full_clean()
    finally:
        _reading.release()
    if form.errors:
        return page(form, 400)
    return redirect(_store(form.cleaned_data["name"], form.cleaned_data["records"]))


def _store(name: str, records: list[pdn.Record]) -> Upload:
    stored = Upload(name=name)
    games = [
        ImportedGame(
            upload=stored,
            number=number,
            tags=record.tags,
            ruleset=record.ruleset,
            fen=record.fen,
            moves=" ".join(map(str, record.moves)),
            error=record.error or "",
        )
        for number, record in enumerate(records, start=1)
    ]
    with transaction.atomic():
        stored.save(force_insert=True)
        ImportedGame.objects.bulk_create(games)
    return stored


@require_safe
def upload(request: HttpRequest, upload_id: str) -> HttpResponse:
    stored = get_object_or_404(Upload, id=upload_id)
    page = Paginator(stored.games.order_by("number"), PAGE_SIZE).get_page(request.GET.get("page"))
    faulty = stored.games.exclude(error="").order_by("number")
    faults = faulty.count()
    context = {
        "upload": stored,
        "page": page,
        "sound": page.paginator.count - faults,
        "faults": faults,
        "first_faults": faulty.values_list("error", flat=True)[:_FAULTS_SHOWN],
        "kept_until": stored.created_at + UPLOAD_LIFE,
    }
    return render(request, "study/upload.html", context)
