from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.seat import OwnedQuerySet


class StarKind(models.TextChoices):
    WIN = "win", _("Win a game")
    UNAIDED = "unaided", _("Win without help")
    SECOND = "second", _("Win moving second")


class Star(models.Model):
    """One kind of win over one of the AI's levels, in any ruleset. It outlives the game that earned it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    guest = models.CharField(max_length=32, blank=True)
    level = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=StarKind)
    earned_at = models.DateTimeField(default=timezone.now)
    kept_until = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Then a guest's star is deleted."
    )

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "level", "kind"], name="one_star_an_account"),
            models.UniqueConstraint(
                fields=["guest", "level", "kind"], condition=models.Q(user=None), name="one_star_a_guest"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at level {self.level}"
