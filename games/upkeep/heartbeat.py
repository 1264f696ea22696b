"""Each server's heartbeat. A gap in all of them is an outage, which is credited to the players."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.models import Heartbeat
from games.upkeep import stalls

INTERVAL = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)
# After this long without a beat, the other servers disconnect a server's players.
PRESUMED_DEAD = timedelta(seconds=10)


@dataclass
class ThisServer:
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    last_beat: datetime | None = None
    # The periodic jobs act on these two, and clear them.
    credited_outage: bool = False
    was_presumed_dead: bool = False


this_server = ThisServer()
# With `outage` and `now`, once for the whole site, inside the transaction that notices it.
outage_ended = Signal()


def beat_if_late(late: timedelta = 2 * INTERVAL) -> None:
    """Costs nothing while the heartbeat job keeps up."""
    if this_server.last_beat is None or timezone.now() - this_server.last_beat >= late:
        beat()


def beat() -> None:
    with transaction.atomic():
        site = lock_site()
        now = timezone.now()
        # Even a quick restart counts, since every socket has dropped.
        is_outage = now - site.at > (OUTAGE if this_server.last_beat else 1.5 * INTERVAL)
        if is_outage:
            outage_ended.send(Heartbeat, outage=now - site.at, now=now)
            # With many slow games that takes a while, which the next beat must not see as another outage.
            now = timezone.now()
            # No server could beat, so none of them is presumed dead for it.
            Heartbeat.objects.update(at=now)
        if Heartbeat.objects.filter(server__in=[Heartbeat.SITE, this_server.name]).update(at=now) < 2:
            Heartbeat.objects.create(server=this_server.name, at=now)
        if recent := stalls.recent():
            Heartbeat.objects.filter(server=this_server.name).update(stalls=recent)
    if is_outage:
        this_server.credited_outage = True
    if this_server.last_beat and now - this_server.last_beat > PRESUMED_DEAD:
        this_server.was_presumed_dead = True
    this_server.last_beat = now


def lock_site() -> Heartbeat:
    """Inside a transaction: wait until no other server is at work on the whole site."""
    site, _ = Heartbeat.objects.select_for_update().get_or_create(
        server=Heartbeat.SITE, defaults={"at": timezone.now()}
    )
    return site
