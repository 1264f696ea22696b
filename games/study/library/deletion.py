"""Deleting collections. They are hidden at once, and a job removes their rows in short steps."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.study.models import Collection, FilePiece, GameIndex, IndexedMatch, IndexPage, Scan, SolvedProblem

ROWS_A_STEP = 200
_PIECES_A_STEP = 2


def delete(collections: QuerySet[Collection]) -> None:
    """One query, however many games they have."""
    collections.update(is_deleted=True, user=None, guest="", is_public=False)


def remove_some() -> bool:
    """Some rows of a deleted collection, or of an index that has expired. False if none was left."""
    # Not through the manager, which leaves them out.
    if collection := QuerySet(Collection).filter(is_deleted=True).first():
        if not (
            _delete_some(collection.unread.all())
            or _delete_some(Scan.objects.filter(file__collection=collection))
            or _delete_some(FilePiece.objects.filter(file__collection=collection), _PIECES_A_STEP)
            or _delete_some(collection.files.all())
            or _delete_some(SolvedProblem.objects.filter(game__collection=collection))
            or _delete_some(collection.games.all())
            or _drop_some(collection.index_name)
        ):
            collection.delete()
        return True
    expired = GameIndex.objects.filter(expires_at__lte=timezone.now()).order_by("expires_at").first()
    return expired is not None and _drop_some(expired.name)


def _drop_some(index_name: str) -> bool:
    return (
        _delete_some(IndexPage.objects.filter(index_id=index_name))
        or _delete_some(IndexedMatch.objects.filter(index_id=index_name))
        or _delete_some(GameIndex.objects.filter(name=index_name))
    )


def _delete_some(rows: QuerySet[Any], most: int = 0) -> bool:
    some = list(rows.values_list("pk", flat=True)[: most or ROWS_A_STEP])
    if some:
        rows.model.objects.filter(pk__in=some).delete()
    return bool(some)
