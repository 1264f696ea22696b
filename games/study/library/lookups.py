"""What an address names."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.identity.visitors import visitor_of
from games.errors import NotFoundYet
from games.study.library import batches
from games.study.models import Collection, ImportedFile, ImportedGame


def unless_barred(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a page that a collection's link opens."""

    @wraps(view)
    def checked(request: HttpRequest, collection_id: str, **kwargs: str) -> HttpResponseBase:
        barred = Collection.objects.filter(id=collection_id, is_barred=True).first()
        if barred and not (request.user.is_staff or barred.owner == visitor_of(request)):
            raise Http404
        return view(request, collection_id, **kwargs)

    return checked


def own_or_404(request: HttpRequest, collection_id: str) -> Collection:
    return get_object_or_404(Collection.objects.owned_by(visitor_of(request)), id=collection_id)


def file_or_404(request: HttpRequest, collection_id: str, file_id: str) -> ImportedFile:
    return get_object_or_404(own_or_404(request, collection_id).files.exclude(count=0), id=file_id)


def imported_or_404(collection_id: str, number: str) -> ImportedGame:
    # Asked first, since a scan that ends in between has left its games.
    scanning = Collection.objects.filter(id=collection_id, files__scan__isnull=False, last_number__lt=number)
    if scanning.exists():
        raise NotFoundYet(_("The games of this file are still being found."))
    if game := batches.find_game(collection_id, int(number)):
        return game
    raise Http404
