from django.db import models

DAYS_KEPT = 365


class DailyTotals(models.Model):
    """One day in UTC, with nothing about any one person. A measure that it lacks is unknown, not zero."""

    day = models.DateField(primary_key=True)
    counts = models.JSONField(default=dict, help_text="From other tables. Each count replaces the last.")
    counted_at = models.DateTimeField(null=True, blank=True)
    readings = models.JSONField(default=dict, help_text="What the servers noted as they ran.")

    class Meta:
        verbose_name_plural = "daily totals"

    def __str__(self) -> str:
        return str(self.day)
