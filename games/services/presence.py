"""Who is at the table of an online game, and claiming against one who has left."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.visitors import Visitor
from games import snapshots
from games.engine import Outcome, Reason
from games.errors import RefusedError
from games.models import Attendance, Match, Mode, Pulse, Seat, Status
from games.services import pulse
from games.services.deadlines import in_time
from games.services.finish import finish
from games.services.guards import playing_side
from games.services.store import OvertakenError, load, on_latest
from games.snapshots import Snapshot

_BATCH = 200


def arrive(match_id: str, visitor: Visitor, socket: str) -> tuple[Match, bool]:
    """The match as it is once this socket counts, and whether it does."""
    match = load(match_id)
    sides = match.sides_of(visitor)
    if not sides or match.mode != Mode.FRIEND or match.status == Status.OVER:
        return match, False
    pulse.beat_if_late()
    seat = match.seat[sides[0]]
    with transaction.atomic():
        _touch(seat.pk, present=True)
        attendance = Attendance(seat=seat, server=pulse.this_server.name, socket=socket)
        Attendance.objects.bulk_create([attendance], ignore_conflicts=True)
    # Read again: a claim may have got in first.
    return load(match_id), True


def leave(socket: str) -> Match | None:
    attendance = Attendance.objects.filter(socket=socket).select_related("seat").first()
    if attendance is None:
        return None
    with transaction.atomic():
        _touch(attendance.seat_id)
        Attendance.objects.filter(socket=socket).delete()
        if not Attendance.objects.filter(seat_id=attendance.seat_id).exists():
            _touch(attendance.seat_id, present=False, left_at=timezone.now())
    return load(attendance.seat.match_id)


def stranded_sockets() -> list[str]:
    """Those of servers that have stopped. Their players count as gone only from when this is seen."""
    silent = Pulse.objects.filter(at__lt=timezone.now() - pulse.SERVER_GIVEN_UP).exclude(server=Pulse.SITE)
    if not (servers := list(silent.values_list("server", flat=True))):
        return []
    sockets = list(Attendance.objects.filter(server__in=servers).values_list("socket", flat=True)[:_BATCH])
    if not sockets:
        silent.filter(server__in=servers).delete()
    return sockets


@on_latest
@in_time
def claim(match: Match, visitor: Visitor, *, win: bool) -> Snapshot:
    side = playing_side(match, visitor)
    pulse.beat_if_late()
    claimable_at = match.claimable_at()
    if side is match.state.turn or claimable_at is None or timezone.now() < claimable_at:
        minutes = match.leaver_limit // timedelta(minutes=1)
        message = f"You can claim only when your opponent has been gone on their turn for {minutes} minutes."
        raise RefusedError("cannot_claim", message)
    absent = match.seat[side.opponent]
    with transaction.atomic():
        # The match's row before the seat's, as in every other ending.
        Match.objects.select_for_update().filter(id=match.id).exists()
        # Holds the seat, so a return either came before this, or waits and finds the game over.
        if not Seat.objects.filter(pk=absent.pk, presence_changes=absent.presence_changes).update(
            present=False
        ):
            raise OvertakenError
        finish(match, Outcome(side if win else None, Reason.ABANDONED))
    return snapshots.take(match)


def _touch(seat_id: int, **values: object) -> None:
    Seat.objects.filter(pk=seat_id).update(presence_changes=F("presence_changes") + 1, **values)
