from django.db import models

from accounts.models.user import User


class Handover(models.Model):
    """A guest has signed in, and some of what they owned may not have moved to the account yet."""

    guest = models.CharField(max_length=32)
    user = models.ForeignKey(User, models.CASCADE, related_name="handovers")
    due_at = models.DateTimeField(help_text="When the job takes its next step.")

    def __str__(self) -> str:
        return f"a guest to account {self.user_id}"
