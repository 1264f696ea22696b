"""Which players of an online game are connected."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.engine import Side
from games.lobby import next_games
from games.models import Attendance, Heartbeat, Match, Seat
from games.play import timing
from games.play.store import load, lock
from games.upkeep import due_rows, heartbeat


def connect(match_id: str, visitor: Visitor, socket: str) -> tuple[Match, bool]:
    """The match with this socket counted, and whether it is a player's socket in an online game."""
    match = load(match_id)
    sides = match.sides_of(visitor)
    if not (sides and match.is_online):
        return match, False
    heartbeat.beat_if_late()
    seat = match.seat[sides[0]]
    with transaction.atomic():
        _update_seat(seat.pk, present=True)
        attendance = Attendance(seat=seat, server=heartbeat.this_server.name, socket=socket)
        Attendance.objects.bulk_create([attendance], ignore_conflicts=True)
    # Read again: a claim may have got in first.
    return load(match_id), True


def disconnect(socket: str, *, only_if_server_dead: bool = False) -> Match | None:
    """A player whose last socket closes is away, and their offer of a next game lapses."""
    attendance = Attendance.objects.filter(socket=socket).select_related("seat").first()
    if attendance is None:
        return None
    seat = attendance.seat
    with transaction.atomic():
        lock(seat.match_id)
        _update_seat(seat.pk)
        # Checked with the seat locked: a server that revives later connects its sockets again.
        if only_if_server_dead and not _dead_servers().filter(server=attendance.server).exists():
            return None
        Attendance.objects.filter(socket=socket).delete()
        if Attendance.objects.filter(seat=seat).exists():
            return load(seat.match_id)
        _update_seat(seat.pk, present=False, left_at=timezone.now())
        match = load(seat.match_id)
        return next_games.drop_offer_of(match, Side(seat.side)) if timing.of(match).offers_lapse else match


def sockets_of_dead_servers() -> list[str]:
    """A batch of them. Their players count as away only from when each is disconnected."""
    # After an outage every server looks dead, until a beat has noticed the gap.
    heartbeat.beat_if_late()
    dead = _dead_servers()
    if not (servers := list(dead.values_list("server", flat=True))):
        return []
    # In random order, so that rows which keep failing cannot fill every batch.
    stranded = Attendance.objects.filter(server__in=servers).order_by("?")
    sockets = list(stranded.values_list("socket", flat=True)[: due_rows.BATCH])
    if not sockets:
        dead.filter(server__in=servers).delete()
    return sockets


def _dead_servers() -> QuerySet[Heartbeat]:
    long_ago = timezone.now() - heartbeat.PRESUMED_DEAD
    return Heartbeat.objects.filter(at__lt=long_ago).exclude(server=Heartbeat.SITE)


def _update_seat(seat_id: int, **values: object) -> None:
    """Also locks the seat's row until the transaction ends."""
    Seat.objects.filter(pk=seat_id).update(presence_changes=F("presence_changes") + 1, **values)
