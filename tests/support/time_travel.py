from datetime import timedelta

from django.utils import timezone

from games.models import Heartbeat
from games.play import deadlines
from games.upkeep import heartbeat

MINUTE, HOUR, DAY = 60, 3600, 86_400


class Time:
    """The site's time, which stands still until a test moves it."""

    def __init__(self, monkeypatch):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def pass_while_down(self, seconds):
        self.now += timedelta(seconds=seconds)

    def pass_while_up(self, seconds):
        self.pass_while_down(seconds)
        Heartbeat.objects.filter(server__in=[Heartbeat.SITE, heartbeat.this_server.name]).update(at=self.now)
        heartbeat.beat_if_late()
        heartbeat.this_server.was_presumed_dead = False

    def pass_with_deadlines(self, seconds):
        """The site is up, and then its deadline job has a round."""
        self.pass_while_up(seconds)
        for match_id in deadlines.due():
            deadlines.enforce(match_id)
