"""The sets of games that the explorer can read."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.identity.visitors import Visitor
from games import wording
from games.engine import Side
from games.models import UNRECORDED, Match, Seat, Status
from games.play import visibility
from games.play.transcripts import result_of
from games.study.library.explorer import index
from games.study.models import Collection, GameIndex, ImportedGame, IndexedMatch

# Games are not committed in the order of their ends.
_COMMIT_DELAY = timedelta(minutes=1)

Bookmark = dict[str, Any]


class Row(NamedTuple):
    title: str
    year: int
    result: str
    url: str


class CollectionGames:
    def __init__(self, collection: Collection) -> None:
        self.collection, self.index_name = collection, collection.index_name

    def catch_up(self) -> bool:
        return not self.collection.is_being_read

    def rows(self, numbers: list[int]) -> list[Row]:
        games = self.collection.games.filter(number__in=numbers).defer("notes", "moves").order_by("-number")
        return [
            Row(one.title, one.year, one.tags.get("Result", "*"), one.get_absolute_url()) for one in games
        ]


class SiteGames(ABC):
    """Finished games are indexed when they are wanted, so that ending a game costs nothing more."""

    index_name: str
    life: timedelta | None = None

    @abstractmethod
    def _ended_since(self, bookmark: Bookmark) -> tuple[list[str], Bookmark, bool]:
        """The ids of up to a segment of matches, the bookmark after them, and whether that is all."""

    def catch_up(self) -> bool:
        """Indexes some of the games that are missing. False if more are left."""
        defaults = {"expires_at": self.life and timezone.now() + self.life}
        stored, _ = GameIndex.objects.get_or_create(name=self.index_name, defaults=defaults)
        if stored.expires_at and stored.expires_at <= timezone.now():
            return False  # A job is about to remove it, and may have begun.
        ids, bookmark, is_all = self._ended_since(stored.bookmark)
        if not ids and bookmark == stored.bookmark:
            return is_all
        matches = dict(enumerate(self._missing().filter(id__in=ids, continues=None), start=stored.size))
        change = index.Change({number: _as_game(match) for number, match in matches.items()})
        with transaction.atomic():
            latest = GameIndex.objects.select_for_update().filter(name=stored.name).first()
            if not latest or (latest.size, latest.bookmark) != (stored.size, stored.bookmark):
                return False  # Another request got there first.
            change.store(stored.name)
            IndexedMatch.objects.bulk_create(
                IndexedMatch(index=stored, number=n, match=one) for n, one in matches.items()
            )
            stored.size, stored.bookmark = stored.size + len(matches), bookmark
            stored.save()
        return is_all

    def _missing(self) -> QuerySet[Match]:
        is_indexed = Exists(IndexedMatch.objects.filter(match=OuterRef("pk"), index_id=self.index_name))
        played = Match.objects.exclude(reason__in=UNRECORDED).exclude(moves="")
        return played.filter(~is_indexed).order_by("finished_at")

    def rows(self, numbers: list[int]) -> list[Row]:
        listed = IndexedMatch.objects.filter(index_id=self.index_name, number__in=numbers).order_by("-number")
        players = Prefetch("match__seats", Seat.objects.select_related("user"))
        matches = [one.match for one in listed.select_related("match").prefetch_related(players)]
        linked = self._linked([match.id for match in matches])
        return [_match_row(match, is_linked=match.id in linked) for match in matches]

    def _linked(self, match_ids: list[str]) -> set[str]:
        return set(match_ids)


def _as_game(match: Match) -> ImportedGame:
    tags: Any = {"Result": result_of(match)}
    return ImportedGame(tags=tags, ruleset=match.ruleset, fen=match.start_fen, moves=match.moves)


def _match_row(match: Match, *, is_linked: bool) -> Row:
    title, url = _("From a private tournament"), ""
    if is_linked:
        title = " – ".join(wording.name(match, side) for side in Side)
        url = reverse("review", args=[match.id], query={"view": "game"})
    return Row(title, match.created_at.year, result_of(match), url)


class RatedGames(SiteGames):
    index_name = "rated"

    def _linked(self, match_ids: list[str]) -> set[str]:
        return visibility.listed_among(match_ids)

    def _ended_since(self, bookmark: Bookmark) -> tuple[list[str], Bookmark, bool]:
        ended = self._missing().filter(rated=True, has_bot=False, finished_at__isnull=False)
        if bookmark:
            ended = ended.filter(finished_at__gte=datetime.fromisoformat(bookmark["ended"]) - _COMMIT_DELAY)
        ends = dict(ended.values_list("id", "finished_at")[: index.SEGMENT])
        after = {"ended": str(max(filter(None, ends.values())))} if ends else bookmark
        return list(ends), after, len(ends) < index.SEGMENT


class OwnGames(SiteGames):
    # It is then built afresh, without the games that have been cleared away.
    life = timedelta(days=30)

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.index_name = visitor, visitor.key

    def catch_up(self) -> bool:
        """A passer-by has no games, and leaves no trace."""
        return not self.visitor.key or super().catch_up()

    def _ended_since(self, bookmark: Bookmark) -> tuple[list[str], Bookmark, bool]:
        """The bookmark has the last seat that was seen, and the seats whose games had not ended then."""
        last, fields = bookmark.get("seat", 0), ("id", "match_id", "match__status")
        unseen = Seat.objects.owned_by(self.visitor).filter(id__gt=last).order_by("id")
        new = list(unseen.values_list(*fields)[: index.SEGMENT])
        seats = [*Seat.objects.filter(id__in=bookmark.get("open", [])).values_list(*fields), *new]
        after = {
            "seat": new[-1][0] if new else last,
            "open": sorted(seat for seat, _, status in seats if status != Status.OVER),
        }
        return [match for _, match, status in seats if status == Status.OVER], after, len(new) < index.SEGMENT
