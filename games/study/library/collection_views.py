"""The library, and the pages of one collection."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import visitor_of
from games.engine import Ruleset
from games.engine.pdn.reader import MEGABYTE
from games.study import learners
from games.study.explorer import listings
from games.study.explorer.search import Search
from games.study.explorer.terms import Fact
from games.study.library import batches, storage
from games.study.library.browsing import PAGE_SIZE, GameList
from games.study.library.forms import RenameForm
from games.study.models import GUEST_COLLECTION_LIFE, Collection

_FAULTS_SHOWN = 5


@require_safe
@never_cache
def library(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    own = list(storage.own(visitor))
    context = {
        "own": own,
        "public": [one for one in storage.public() if one not in own],
        "used": sum(one.size for one in own),
        "most_megabytes": storage.allowance_of(visitor).bytes_kept // MEGABYTE,
        "most_collections": storage.MOST_COLLECTIONS,
        "days": GUEST_COLLECTION_LIFE.days,
    }
    return render(request, "study/library/library.html", context)


@require_safe
@never_cache
def collection(request: HttpRequest, collection_id: str) -> HttpResponse:
    stored, visitor = get_object_or_404(Collection, id=collection_id), visitor_of(request)
    is_owner = storage.own(visitor).filter(id=collection_id).exists()
    if not (so_far := _progress(stored))["finished"]:
        context = {"collection": stored, "progress": so_far, "is_owner": is_owner}
        return render(request, "study/library/reading.html", context)
    listed = GameList.asked_for(request, stored)
    search, form = Search(listings.index_name(stored.id)), listed.form
    page = Paginator(listed.numbers, PAGE_SIZE).get_page(request.GET.get("page"))
    games = list(stored.games.filter(number__in=page.object_list).order_by("number"))
    faulty, problems = search.having(Fact.FAULT), search.having(Fact.SET_UP)
    first_faults = stored.games.filter(number__in=faulty[:_FAULTS_SHOWN].tolist()).order_by("number")
    context = {
        "collection": stored,
        "is_owner": is_owner,
        "form": form,
        "is_search": form.has_changed(),
        "listed": listed,
        "page": page,
        "games": games,
        "is_flying": any(game.ruleset == Ruleset.INTERNATIONAL for game in games),
        "sound": stored.game_count - len(faulty),
        "faults": len(faulty),
        "first_faults": first_faults,
        "remarks": len(search.having(Fact.REMARK)),
        "problems": len(problems),
        "solved": learners.solved_problems(visitor, collection_id) if len(problems) else (),
    }
    return render(request, "study/library/collection.html", context, status=200 if form.is_valid() else 400)


@require_safe
@never_cache
def progress(request: HttpRequest, collection_id: str) -> HttpResponse:
    return JsonResponse(_progress(get_object_or_404(Collection, id=collection_id)))


def _progress(stored: Collection) -> dict[str, Any]:
    unread = batches.games_unread(stored)
    return {"done": stored.game_count - unread, "total": stored.game_count, "finished": not unread}


@never_cache
def rename(request: HttpRequest, collection_id: str) -> HttpResponse:
    own = storage.own(visitor_of(request)).filter(id=collection_id)
    stored = get_object_or_404(own)
    form = RenameForm(request.POST if request.method == "POST" else None, initial={"name": stored.name})
    if not form.is_valid():
        context = {"collection": stored, "form": form}
        return render(request, "study/library/rename.html", context, status=400 if form.is_bound else 200)
    own.update(name=form.cleaned_data["name"], changed_at=timezone.now())
    return redirect(stored)


@never_cache
def delete(request: HttpRequest, collection_id: str) -> HttpResponse:
    stored = storage.own(visitor_of(request)).filter(id=collection_id).first()
    if request.method != "POST" and not Collection.objects.filter(id=collection_id).exists():
        return redirect("library")  # Back, after deleting it.
    if not stored:
        raise Http404
    if request.method != "POST":
        return render(request, "study/library/delete.html", {"collection": stored})
    storage.delete(stored.id)
    messages.success(request, f"“{stored.name}” has been deleted.")
    return redirect("library")


@require_POST
def publish(request: HttpRequest, collection_id: str) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied
    stored = get_object_or_404(Collection, id=collection_id)
    Collection.objects.filter(id=stored.id).update(
        is_public="public" in request.POST, changed_at=timezone.now()
    )
    return redirect(stored)
