from django.db import models

from games.models.match import Match


class Invitation(models.Model):
    """A code for a match's free seat. It is kept after use, to tell a latecomer what happened."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    code = models.CharField(max_length=6, db_index=True)
    is_open = models.BooleanField(default=True)
    was_used = models.BooleanField(default=False)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=models.Q(is_open=True), name="open_code_unique"
            )
        ]

    def __str__(self) -> str:
        return f"invitation to {self.match_id}"


class PageCode(models.Model):
    """A code that leads to a page, for any number of people. It is typed where an invitation's is."""

    code = models.CharField(primary_key=True, max_length=6)
    path = models.CharField(max_length=100, unique=True)
    expires_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"code of {self.path}"
