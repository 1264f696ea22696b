from django.db import models


class Receipt(models.Model):
    """Says that a request was carried out, and where what it made can be found."""

    key = models.CharField(primary_key=True, max_length=64)
    location = models.CharField(max_length=200)
    message = models.TextField(blank=True, help_text="What the reply told the visitor.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.location
