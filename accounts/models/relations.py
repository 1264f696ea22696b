"""What one player has chosen about another."""

from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models.users import User


class Block(models.Model):
    """An account or a guest wants nothing to do with another."""

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="blocks")
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    blocked = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    blocked_guest = models.CharField(max_length=32, blank=True, db_index=True)
    owner_of = models.CharField(
        max_length=100, blank=True, help_text="The collection by which alone the blocked one is known."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Coalesce("user", 0, output_field=models.BigIntegerField()),
                "guest",
                Coalesce("blocked", 0, output_field=models.BigIntegerField()),
                "blocked_guest",
                "owner_of",
                name="one_block_a_pair",
            )
        ]

    def __str__(self) -> str:
        return f"block {self.pk}"


class Follow(models.Model):
    """Only the follower knows of it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "followed"], name="one_follow_a_pair")]

    def __str__(self) -> str:
        return f"{self.user_id} follows {self.followed_id}"
