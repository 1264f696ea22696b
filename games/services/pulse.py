"""Each server's heartbeat. A gap in all of them is an outage, which is given back to the players."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Match, Mode, Pulse, Seat, Status

INTERVAL = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)
SERVER_GIVEN_UP = timedelta(seconds=10)
# A page waits up to two seconds between its tries, and then needs two round trips.
RECONNECTING = timedelta(seconds=5)


@dataclass
class ThisServer:
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    last_beat: datetime | None = None
    # Both are for the background round to act on, and to clear.
    credited_outage: bool = False
    was_given_up: bool = False


this_server = ThisServer()


def beat_if_late() -> None:
    """Costs nothing while the background round keeps up."""
    if this_server.last_beat is None or timezone.now() - this_server.last_beat >= 2 * INTERVAL:
        beat()


def beat() -> None:
    with transaction.atomic():
        site = lock_site()
        now = timezone.now()
        # Even a quick restart counts, since every socket has dropped.
        is_outage = now - site.at > (OUTAGE if this_server.last_beat else 1.5 * INTERVAL)
        if is_outage:
            _give_back(now - site.at + RECONNECTING, now)
            # No server could beat, so the silence says nothing about any one of them.
            Pulse.objects.update(at=now)
        if Pulse.objects.filter(server__in=[Pulse.SITE, this_server.name]).update(at=now) < 2:
            Pulse.objects.create(server=this_server.name, at=now)
    this_server.credited_outage |= is_outage
    this_server.was_given_up |= now - (this_server.last_beat or now) > SERVER_GIVEN_UP
    this_server.last_beat = now


def lock_site() -> Pulse:
    """Inside a transaction: wait until no other server is at work on the whole site."""
    return Pulse.objects.select_for_update().get_or_create(
        server=Pulse.SITE, defaults={"at": timezone.now()}
    )[0]


def _give_back(lost: timedelta, now: datetime) -> None:
    playing = Match.objects.filter(finished_at=None, status=Status.PLAYING)
    can_be_lost = playing.filter(deadline__isnull=False).exclude(mode=Mode.SCREEN, rated=False)
    can_be_lost.update(
        clock_since=F("clock_since") + lost, deadline=F("deadline") + lost, version=F("version") + 1
    )
    absent = Seat.objects.filter(match__in=playing.filter(mode=Mode.FRIEND), present=False)
    absent.update(left_at=now, presence_changes=F("presence_changes") + 1)
