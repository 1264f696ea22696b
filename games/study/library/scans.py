"""Takes in a file, and finds its games a part at a time.

Each step is one transaction, and only the last gives the games their numbers. So a file is imported whole
or not at all, and after a crash any server goes on where it stopped.
"""

import secrets
import zlib
from collections.abc import Callable, Iterable

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client
from games.engine.messages import Message
from games.engine.pdn import PdnError, reader
from games.errors import RefusedError
from games.study.library import batches, parts, storage
from games.study.library.refusals import LibraryRefusal, ScanFault
from games.study.models import Collection, FilePiece, ImportedFile, Scan, UnreadBatch

# A file of up to this many bytes is scanned in its request, and about 100 games are replayed there too.
SCANNED_AT_ONCE = 2**16
_BATCHES_READ_AT_ONCE = 4
_PIECE = reader.MEGABYTE
# Of real games. It lets a scan take turns with other imports' batches.
_CHARACTERS_A_BATCH = 15_000


class Upload:
    """A file that is not yet saved. Raises `PdnError` if it is small and cannot be imported."""

    def __init__(self, name: str, data: bytes, detected: str, encoding: str, ruleset: str) -> None:
        self._pieces = [zlib.compress(data[at : at + _PIECE], 1) for at in range(0, len(data), _PIECE)]
        size = sum(map(len, self._pieces))
        self.file = ImportedFile(name=name[:100], length=len(data), size=size, detected=detected)
        self._scan = Scan(file=self.file, encoding=encoding, ruleset=ruleset)
        self._whole = _whole_if_small(self._scan, [data])

    def save(
        self, owner: Visitor, client: Client, target: Collection, on_save: Callable[[str], None]
    ) -> Collection:
        """`on_save` is given the collection's address, in the transaction."""
        file, scan, whole = self.file, self._scan, self._whole
        size = max(file.length, whole.size if whole else 0)
        # Before it is counted, so that a visitor who must make room first is not charged twice.
        storage.require_room(owner, target, size)
        storage.count_volume(client, size, target.size)
        with transaction.atomic():
            collection = storage.make_room(owner, target, file.size, 0)
            file.collection, scan.network = collection, client.network
            file.save()
            FilePiece.objects.bulk_create(FilePiece(file=file, packed=packed) for packed in self._pieces)
            scan.save()
            if whole:
                _store(scan, whole)
            on_save(collection.get_absolute_url())
        _read_if_small(whole)
        return collection


def read_again(owner: Visitor, file: ImportedFile, encoding: str, ruleset: str) -> None:
    """The games that the owner has edited or deleted stay so."""
    scan = Scan(file=file, encoding=encoding, ruleset=ruleset)
    whole = _whole_if_small(scan, file.chunks())
    with transaction.atomic():
        collection = storage.lock(owner, file.collection_id)
        if collection.is_being_read:
            raise LibraryRefusal.BEING_READ.error()
        collection.save()
        scan.save()
        if whole:
            _store(scan, whole)
    _read_if_small(whole)


def is_any_unfinished() -> bool:
    return Scan.objects.exists() or UnreadBatch.objects.exists()


def work() -> bool:
    """One step of the import that has come least far. False if none was waiting."""
    due = Scan.objects.filter(due_at__lte=timezone.now(), file__collection__is_deleted=False)
    scan = due.select_related("file__collection").order_by("offset", "id").first()
    if not scan or batches.due().filter(place__lt=scan.offset // _CHARACTERS_A_BATCH).exists():
        return batches.read_next()
    if batches.take(scan):
        try:
            _advance(scan)
        except (PdnError, RefusedError) as refusal:
            _refuse(scan, refusal.message)
    return True


def _whole_if_small(scan: Scan, chunks: Iterable[bytes]) -> parts.Part | None:
    if scan.file.length > min(SCANNED_AT_ONCE, parts.LENGTH):
        return None
    _check(scan, whole := parts.next_part(scan, chunks))
    return whole


def _read_if_small(whole: parts.Part | None) -> None:
    if whole and whole.turns <= _BATCHES_READ_AT_ONCE * batches.TURNS_A_BATCH:
        for batch in UnreadBatch.objects.filter(id__in=[batch.id for batch in whole.unread]).order_by("id"):
            batches.read(batch)


def _advance(scan: Scan) -> None:
    part = parts.next_part(scan, scan.file.chunks())
    _check(scan, part)
    if not scan.file.count:
        file, size = scan.file, scan.size + part.size
        _require_room(file, file.collection, size, scan.count + part.count)
        if part.is_last:  # The request could count only the file's own bytes.
            try:
                storage.count_volume(Client("", scan.network), size - file.length, file.length)
            except RefusedError as refusal:  # Its wait would be out of date by the time that it is read.
                raise PdnError(ScanFault.MANY_MEGABYTES()) from refusal
    _store(scan, part)


def _check(scan: Scan, part: parts.Part) -> None:
    count, before = scan.count + part.count, scan.file.count
    # In its own encoding it may lack only its last game, which an earlier version made of a page number.
    least = before - (scan.encoding == scan.file.encoding)
    if before and (count > before or (part.is_last and count < least)):
        raise PdnError(ScanFault.OTHER_GAMES())
    if part.is_last and not count:
        raise PdnError(ScanFault.NO_GAME())


def _require_room(file: ImportedFile, collection: Collection, size: int, count: int) -> None:
    """The file's own pieces may pass the limit. Otherwise a full collection's download would not fit."""
    storage.require_room(collection.owner, collection, size - file.size, count)


@transaction.atomic
def _store(scan: Scan, part: parts.Part) -> None:
    if not (collection := _lock(scan)):
        return
    for batch in part.unread:
        batch.collection, batch.scan = collection, scan
    UnreadBatch.objects.bulk_create(part.unread)
    scan.offset, scan.places = scan.offset + part.length, scan.places + len(part.unread)
    scan.count, scan.size, scan.due_at = scan.count + part.count, scan.size + part.size, timezone.now()
    if part.is_last:
        _finish(scan, collection)
    else:
        scan.save()


def _finish(scan: Scan, collection: Collection) -> None:
    file, version = scan.file, ""
    if file.count:
        # A new version, so that a tab that still has the old reading cannot save over this.
        version, file.count = batches.READ_AGAIN + secrets.token_hex(8), scan.count
    else:
        _require_room(file, collection, scan.size, scan.count)
        file.first, file.count = collection.last_number + 1, scan.count
        collection.grow(scan.size, scan.count)
    file.encoding, file.ruleset, file.is_outdated = scan.encoding, scan.ruleset, False
    file.save()
    scan.batches.update(scan=None, first=F("first") + file.first - 1, version=version)
    scan.delete()


@transaction.atomic
def _refuse(scan: Scan, reason: Message | str) -> None:
    if not (collection := _lock(scan)):
        return
    file = scan.file
    scan.delete()
    refusal = ScanFault.NOT_READ_AGAIN if file.count else ScanFault.NOT_IMPORTED
    collection.refusal = refusal(file=file.title, reason=reason)
    collection.grow(0 if file.count else -file.size)
    if not file.count:
        file.delete()


def _lock(scan: Scan) -> Collection | None:
    """None if the collection has been deleted, or another server has taken this step."""
    collection = Collection.objects.select_for_update().filter(id=scan.file.collection_id).first()
    return collection if Scan.objects.filter(id=scan.id, offset=scan.offset).exists() else None
