"""What the comparison with the engine found in each game."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.desk.signs import suspicion
from games.desk.signs.grades import Tally
from games.models import Match


class Examination(models.Model):
    """One player's side of one rated game. The row is made first, so that no other server does it too."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    begun_at = models.DateTimeField(default=timezone.now)
    is_done = models.BooleanField(default=False)
    is_flagged = models.BooleanField(default=False, help_text="Staff were shown it, so it counts no more.")

    choices = models.PositiveSmallIntegerField(default=0)
    found = models.PositiveSmallIntegerField(default=0)
    mistakes = models.PositiveSmallIntegerField(default=0)
    timed_moves = models.PositiveSmallIntegerField(default=0)
    even_moves = models.PositiveSmallIntegerField(default=0)
    median_ms = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "match"], name="one_examination_a_game")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.match_id}"

    @property
    def tally(self) -> Tally:
        return Tally(self.choices, self.found, self.mistakes)

    @property
    def points(self) -> int:
        return suspicion.points(self.tally)
