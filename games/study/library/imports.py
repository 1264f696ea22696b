"""The pages for bringing in games from PDN."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.throttle import Throttle, client_of
from accounts.visitors import player_of, reserves_guest, visitor_of
from games.errors import RefusedError
from games.study.library import batches, uploads
from games.study.library.forms import ImportForm
from games.study.models import UPLOAD_LIFE, Upload

PAGE_SIZE = 50
_FAULTS_SHOWN = 20
_IMPORTS = Throttle("import", per_browser="20/10 minutes", per_address="200/hour;500/day")
# In eighths of a megabyte. This is what holds a visitor who drops the cookie to get more room.
_UNIT = uploads.MEGABYTE // 8
_VOLUME = Throttle("import-size", per_browser=f"{40 * 8}/day", per_address=f"{200 * 8}/day;{600 * 8}/30 days")


@reserves_guest
def import_games(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form_page(request, ImportForm())
    form = ImportForm(request.POST, request.FILES)
    try:
        if not _IMPORTS.try_count(client := client_of(request)):
            wait = _IMPORTS.wait(client)
            raise RefusedError("too_fast", f"Too many files have been imported from here. Wait {wait}.")
        if not form.is_valid():
            return _form_page(request, form, status=400)
        return redirect(_store(request, form.cleaned_data["new_import"]))
    except RefusedError as refusal:
        return _form_page(request, form.unbound(), status=429, refusal=str(refusal))


def _store(request: HttpRequest, new: uploads.NewImport) -> Upload:
    # Before it is counted, so that a visitor who must make room first is not charged twice.
    uploads.require_room(visitor_of(request), new.upload.size)
    # Rounded, as small files are held by their number.
    client, cost = client_of(request), round(new.upload.size / _UNIT)
    if cost and not _VOLUME.try_count(client, cost):
        wait = _VOLUME.wait(client, cost)
        raise RefusedError("too_fast", f"Too many megabytes have been imported from here. Wait {wait}.")
    return new.save(player_of(request))


def _form_page(request: HttpRequest, form: ImportForm, status: int = 200, refusal: str = "") -> HttpResponse:
    own = list(Upload.objects.owned_by(visitor_of(request)).order_by("-created_at"))
    context = {
        "form": form,
        "refusal": refusal,
        "days": UPLOAD_LIFE.days,
        "own": own,
        "used": sum(upload.size for upload in own),
        "most_megabytes": uploads.MOST_BYTES // uploads.MEGABYTE,
        "most_imports": uploads.MOST_IMPORTS,
    }
    return render(request, "study/import.html", context, status=status)


@require_safe
@never_cache
def upload(request: HttpRequest, upload_id: str) -> HttpResponse:
    stored = get_object_or_404(Upload, id=upload_id)
    if not (so_far := _progress(stored))["finished"]:
        return render(request, "study/reading.html", {"upload": stored, "progress": so_far})
    page = Paginator(stored.games.order_by("number"), PAGE_SIZE).get_page(request.GET.get("page"))
    faulty = stored.games.exclude(error="").order_by("number")
    faults = faulty.count()
    context = {
        "upload": stored,
        "is_owner": Upload.objects.owned_by(visitor_of(request)).filter(id=upload_id).exists(),
        "page": page,
        "sound": page.paginator.count - faults,
        "faults": faults,
        "first_faults": faulty.values_list("error", flat=True)[:_FAULTS_SHOWN],
        "notes": stored.games.exclude(note="").count(),
    }
    return render(request, "study/upload.html", context)


@require_safe
@never_cache
def progress(request: HttpRequest, upload_id: str) -> HttpResponse:
    return JsonResponse(_progress(get_object_or_404(Upload, id=upload_id)))


def _progress(stored: Upload) -> dict[str, Any]:
    total, unread = stored.game_count or stored.games.count(), batches.games_unread(stored)
    return {"done": total - unread, "total": total, "finished": not unread}


@never_cache
def delete(request: HttpRequest, upload_id: str) -> HttpResponse:
    own = Upload.objects.owned_by(visitor_of(request)).filter(id=upload_id)
    stored = get_object_or_404(own)
    if request.method != "POST":
        return render(request, "study/delete_upload.html", {"upload": stored})
    uploads.delete(own)
    messages.success(request, f"“{stored.name}” has been deleted.")
    return redirect("import")
