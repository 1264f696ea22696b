from django.conf import settings
from django.db import models

from accounts.identity.visitors import Visitor
from games.models.seat import OwnedQuerySet


class Holiday(models.Model):
    """A time in which a player's slow games wait for them."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="holidays"
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)

    objects = OwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return f"holiday until {self.ends_at}"

    @property
    def owner(self) -> Visitor:
        return Visitor(self.user_id, self.guest)
