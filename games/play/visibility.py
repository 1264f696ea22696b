"""Games that no public page leads to. Whoever is given a link to one can still open it."""

from typing import TypeVar

from django.db.models import Model, OuterRef, QuerySet
from django.dispatch import Signal

from games.models import Match

Row = TypeVar("Row", bound=Model)

# Sent with `match_id`, an `OuterRef`. Each receiver returns an `Exists` that is true of the games to hide.
finding_unlisted = Signal()


def listed(rows: QuerySet[Row], match_field: str) -> QuerySet[Row]:
    """Only the rows whose game may be linked to."""
    for _, is_unlisted in finding_unlisted.send(Match, match_id=OuterRef(match_field)):
        rows = rows.exclude(is_unlisted)
    return rows


def listed_among(match_ids: list[str]) -> set[str]:
    return set(listed(Match.objects.filter(id__in=match_ids), "id").values_list("id", flat=True))
