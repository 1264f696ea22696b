from django.db import models


class DeviceCopy(models.Model):
    """What a device last sent of a game that it played offline. By this, a repeated request does nothing."""

    # Random, and known only to that device.
    id = models.CharField(primary_key=True, max_length=12)
    match = models.ForeignKey("Match", models.CASCADE, related_name="+")
    version = models.PositiveIntegerField()
    moves = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "device copies"

    def __str__(self) -> str:
        return f"A copy of {self.match_id}"
