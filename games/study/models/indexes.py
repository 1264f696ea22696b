"""What search and the explorer read. `games.study.library.explorer.index` describes the layout."""

from django.db import models

from games.models import Match


class GameIndex(models.Model):
    """Of a collection, of one visitor's games, or of the rated games. It can be built again from them."""

    name = models.CharField(primary_key=True, max_length=48)
    size = models.PositiveIntegerField(default=0, help_text="How many of the site's own games it holds.")
    bookmark = models.JSONField(default=dict, help_text="Where to look for games that have ended since.")
    # A job then removes it, in steps.
    expires_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.name


class IndexPage(models.Model):
    index = models.ForeignKey(GameIndex, models.CASCADE, related_name="pages", db_index=False)
    bucket = models.PositiveSmallIntegerField()
    segment = models.PositiveIntegerField()
    entries = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["index", "bucket", "segment"], name="one_page_a_place")
        ]

    def __str__(self) -> str:
        return f"Page {self.bucket}.{self.segment} of {self.index_id}"


class IndexedMatch(models.Model):
    """An index knows its games by number."""

    index = models.ForeignKey(GameIndex, models.CASCADE, related_name="matches", db_index=False)
    number = models.PositiveIntegerField()
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["index", "number"], name="one_match_a_number"),
            models.UniqueConstraint(fields=["match", "index"], name="one_number_a_match"),
        ]

    def __str__(self) -> str:
        return f"Game {self.number} of {self.index_id}"
