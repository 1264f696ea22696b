"""Storing and deleting imports, and how much one visitor may keep."""

from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from accounts.visitors import Visitor
from games.engine import pdn
from games.errors import RefusedError
from games.study.library import batches
from games.study.models import ImportedGame, UnreadBatch, Upload

MEGABYTE = 1024 * 1024
MOST_BYTES = 10 * MEGABYTE
MOST_IMPORTS = 100
# A game's row, its index entry and room for an error. So tiny games count for what they take.
_BYTES_FOR_A_ROW = 150
# An import of about 100 games is read before the redirect.
_BATCHES_READ_AT_ONCE = 4


@dataclass(frozen=True)
class NewImport:
    """Not yet saved."""

    upload: Upload
    unread: list[UnreadBatch]

    @classmethod
    def of(cls, name: str, games: list[pdn.WrittenGame], file_size: int) -> Self:
        size = max(file_size, sum(map(_stored_size, games)))
        upload = Upload(name=name, size=size, game_count=len(games))
        return cls(upload, batches.make(upload, games))

    def save(self, owner: Visitor) -> Upload:
        self.upload.user_id, self.upload.guest = owner.user_id, owner.guest
        is_small = len(self.unread) <= _BATCHES_READ_AT_ONCE
        games = [game for batch in self.unread for game in batches.replay(batch)] if is_small else []
        with transaction.atomic():
            require_room(owner, self.upload.size)
            self.upload.save(force_insert=True)
            ImportedGame.objects.bulk_create(games)
            UnreadBatch.objects.bulk_create([] if is_small else self.unread)
        return self.upload


def _stored_size(game: pdn.WrittenGame) -> int:
    text = " ".join([*game.tags, *game.tags.values(), *game.moves, game.note])
    return len(text.encode()) + _BYTES_FOR_A_ROW


def require_room(owner: Visitor, size: int) -> None:
    if not settings.RATE_LIMITS:
        return
    kept = Upload.objects.owned_by(owner).aggregate(imports=Count("id"), size=Sum("size", default=0))
    if kept["imports"] >= MOST_IMPORTS:
        reason = f"You have {kept['imports']} imports, and can keep {MOST_IMPORTS}."
    elif kept["size"] + size > MOST_BYTES:
        reason = f"This would take your imports past the {MOST_BYTES // MEGABYTE} MB that you can keep."
    else:
        return
    raise RefusedError("too_many_imports", f"{reason} Delete one from the list below to make room.")


@transaction.atomic
def delete(uploads: QuerySet[Upload]) -> None:
    # The lock keeps a reader from adding games while the rest are deleted.
    Upload.objects.filter(id__in=list(uploads.select_for_update().values_list("id", flat=True))).delete()
