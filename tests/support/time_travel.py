from datetime import timedelta

from django.utils import timezone

from games.models import Pulse
from games.services import pulse


class Time:
    """The site's time, which stands still until a test moves it."""

    def __init__(self, monkeypatch):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def pass_while_down(self, seconds):
        self.now += timedelta(seconds=seconds)

    def pass_while_up(self, seconds):
        self.pass_while_down(seconds)
        Pulse.objects.filter(server__in=[Pulse.SITE, pulse.this_server.name]).update(at=self.now)
        pulse.beat_if_late()
        pulse.this_server.was_given_up = False
