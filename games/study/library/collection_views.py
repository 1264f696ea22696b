"""The library, and the pages of one collection."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.identity.visitors import visitor_of
from accounts.limits import receipts
from accounts.moderation.names import Kind, fault_in
from games.engine import DEFAULT_RULESET, Ruleset
from games.engine.pdn.reader import MEGABYTE
from games.study.library import deletion, storage
from games.study.library.browsing import PAGE_SIZE, GameList
from games.study.library.explorer import search
from games.study.library.explorer.terms import Fact
from games.study.library.forms import ENCODINGS, ReadingForm, RenameForm
from games.study.library.lookups import own_or_404
from games.study.models import (
    GUEST_COLLECTION_LIFE,
    Collection,
    ImportedFile,
    ImportedGame,
    Scan,
    SolvedProblem,
)

_FAULTS_SHOWN = 5
_FILES_LISTED = 50
_GAMES_OF_A_NEW_FILE = 5


@require_safe
@never_cache
def library(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    own = list(Collection.objects.owned_by(visitor))
    context = {
        "own": own,
        "public": [one for one in Collection.objects.public() if one not in own],
        "used": sum(one.size for one in own),
        "most_megabytes": storage.allowance_of(visitor) // MEGABYTE,
        "most_collections": storage.MOST_COLLECTIONS,
        "days": GUEST_COLLECTION_LIFE.days,
    }
    return render(request, "study/library/library.html", context)


@require_safe
@never_cache
def collection(request: HttpRequest, collection_id: str) -> HttpResponse:
    stored, visitor = get_object_or_404(Collection, id=collection_id), visitor_of(request)
    is_owner = Collection.objects.owned_by(visitor).filter(id=collection_id).exists()
    if stored.is_being_read:
        context = {"collection": stored, "progress": _progress(stored), "is_owner": is_owner}
        return render(request, "study/library/reading.html", context)
    stored.refresh_from_db()  # Its file may have been finished just now.
    listed = GameList(request, stored)
    ruleset = listed.form.cleaned_data.get("ruleset") or _usual_ruleset(stored, listed.rulesets)
    form, having = listed.form, partial(search.having, stored.index_name)
    page = Paginator(listed.numbers, PAGE_SIZE).get_page(request.GET.get("page"))
    games = stored.games.order_by("number")
    shown = list(games.filter(number__in=page.object_list))
    files = list(stored.files.order_by("-first")[:_FILES_LISTED]) if is_owner else []
    # Games that have just been added may be on a later page.
    newest = list(games.filter(number__gte=files[0].first)[:_GAMES_OF_A_NEW_FILE]) if len(files) > 1 else []
    faulty, problems = having(Fact.FAULT), having(Fact.SET_UP)
    context = {
        "collection": stored,
        "is_owner": is_owner,
        "form": form,
        "is_search": form.has_changed(),
        "listed": listed,
        "page": page,
        "games": shown,
        "inferences": _inferences(shown + newest, files),
        "explore_url": reverse("analysis", query={"explore": stored.id, "ruleset": ruleset}),
        "sound": stored.game_count - len(faulty),
        "faults": len(faulty),
        "first_faults": games.filter(number__in=faulty[:_FAULTS_SHOWN]),
        "warned": len(having(Fact.WARNING)),
        "problems": len(problems),
        "solved": SolvedProblem.numbers_of(visitor, collection_id) if problems else (),
        "link": request.build_absolute_uri(stored.get_absolute_url()),
        **(_reading_again(request, files) if files else {}),
    }
    return render(request, "study/library/collection.html", context, status=200 if form.is_valid() else 400)


def _usual_ruleset(stored: Collection, rulesets: list[Ruleset]) -> Ruleset:
    """That of most of the games that begin as usual."""
    if len(rulesets) > 1:
        return max(rulesets, key=lambda one: search.count_reaching(stored.index_name, one, one.start))
    return rulesets[0] if rulesets else DEFAULT_RULESET


def _inferences(
    games: list[ImportedGame], files: list[ImportedFile]
) -> list[tuple[str, ImportedFile | None]]:
    """What was inferred of these games' files, each said once. The owner also gets the file."""
    found = (
        (str(said), next((file for file in files if file.holds(game.number)), None))
        for game in games
        if (said := game.warning_of_file)
    )
    return list(dict.fromkeys(found))


def _reading_again(request: HttpRequest, files: list[ImportedFile]) -> dict[str, Any]:
    """The form for the file that was asked for, or else for the latest."""
    file = next((one for one in files if str(one.id) == request.GET.get("file")), files[0])
    form = ReadingForm(initial={"encoding": file.encoding, "ruleset": file.ruleset})
    if not file.encoding and (guess := ENCODINGS.get(file.detected)):
        advice = _("It was read as {encoding}. Choose another if names come out wrong.")
        form.fields["encoding"].help_text = advice.format(encoding=guess)
    return {
        "files": files,
        "file": file,
        "reading_form": form,
        "outdated": [one for one in files if one.is_outdated],
    }


@require_safe
@never_cache
def progress(request: HttpRequest, collection_id: str) -> HttpResponse:
    return JsonResponse(_progress(get_object_or_404(Collection, id=collection_id)))


def _progress(stored: Collection) -> dict[str, Any]:
    """While a file is being scanned, the total grows."""
    is_finished = not stored.is_being_read
    stored.refresh_from_db()
    new = Scan.objects.filter(file__collection=stored, file__count=0)
    found, unread = (rows.aggregate(n=Sum("count", default=0))["n"] for rows in (new, stored.unread))
    total = stored.game_count + found
    return {"done": max(0, total - unread), "total": total, "finished": is_finished}


@never_cache
def rename(request: HttpRequest, collection_id: str) -> HttpResponse:
    stored = own_or_404(request, collection_id)
    sent = request.POST if request.method == "POST" else None
    form = RenameForm(sent, initial={"name": stored.name}, by_staff=request.user.is_staff)
    if not form.is_valid():
        context = {"collection": stored, "form": form}
        return render(request, "study/library/rename.html", context, status=400 if form.is_bound else 200)
    Collection.objects.filter(id=stored.id).update(name=form.cleaned_data["name"], changed_at=timezone.now())
    return redirect(stored)


@never_cache
def delete(request: HttpRequest, collection_id: str) -> HttpResponse:
    if request.method != "POST" and not Collection.objects.filter(id=collection_id).exists():
        return redirect("library")  # Back, after deleting it.
    stored = own_or_404(request, collection_id)
    if request.method != "POST":
        return render(request, "study/library/delete.html", {"collection": stored})
    done = _("“{name}” has been deleted.").format(name=stored.name)
    with transaction.atomic():
        deletion.delete(Collection.objects.filter(id=stored.id))
        receipts.store_for_form(request, reverse("library"), done)
    messages.success(request, done)
    return redirect("library")


@require_POST
def publish(request: HttpRequest, collection_id: str) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied
    stored = get_object_or_404(Collection, id=collection_id)
    if "public" in request.POST and fault_in(stored.name, Kind.TITLE, by_staff=True):
        words = _("It was not made public, because the name filter refuses its name. Rename it first.")
        messages.error(request, words)
        return redirect(stored)
    stored.is_public, stored.changed_at = "public" in request.POST, timezone.now()
    stored.save(update_fields=["is_public", "changed_at"])
    return redirect(stored)
