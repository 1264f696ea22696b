from typing import Self, TypeVar

from django.conf import settings
from django.db import models

from accounts.identity.visitors import Visitor

Owned = TypeVar("Owned", bound=models.Model)

CURRENT = models.Q(unfinished=True) | models.Q(result_unseen=True)


class OwnedQuerySet(models.QuerySet[Owned]):
    """For a model whose rows belong to a `user` or to a `guest`."""

    def owned_by(self, visitor: Visitor) -> Self:
        if visitor.user_id is not None:
            return self.filter(user_id=visitor.user_id)
        return self.filter(guest=visitor.guest) if visitor.guest else self.none()


class Seat(models.Model):
    """One side of a match: an account's, a guest's, the AI's, or nobody's."""

    match = models.ForeignKey("Match", models.CASCADE, related_name="seats", db_index=False)
    side = models.CharField(max_length=8)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    nickname = models.CharField(max_length=40, blank=True, help_text="The name that the player goes by here.")
    ai_level = models.PositiveSmallIntegerField(null=True, blank=True)
    series_points = models.FloatField(default=0, help_text="Won in the earlier games of the series.")
    pair_points = models.FloatField(default=0, help_text="Won in the first game of this ballot.")

    # What the player is shown, kept here so that a snapshot needs no further query.
    rating = models.IntegerField(null=True, blank=True)
    provisional = models.BooleanField(default=False)
    rating_change = models.IntegerField(null=True, blank=True)
    unrated_because = models.CharField(max_length=16, blank=True)
    next_level = models.PositiveSmallIntegerField(null=True, blank=True)

    # Every page asks what waits for its visitor. With these two, that reads none of their past games.
    unfinished = models.BooleanField(default=False)
    result_unseen = models.BooleanField(default=False, help_text="It ended while the player was away.")

    # Kept for online games only. These change without a new version of the match.
    present = models.BooleanField(default=False)
    left_at = models.DateTimeField(null=True, blank=True)
    presence_changes = models.PositiveIntegerField(default=0)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "side"], name="one_seat_a_side")]
        indexes = [
            models.Index(fields=[owner, "match"], name=f"seat_current_{owner}", condition=CURRENT)
            for owner in ("user", "guest")
        ]

    def __str__(self) -> str:
        return f"{self.side} in {self.match_id}"

    @property
    def owner(self) -> Visitor:
        return Visitor(self.user_id, self.guest)

    @property
    def is_bot(self) -> bool:
        return self.user is not None and self.user.is_bot

    def for_next_game(self, series_points: float, pair_points: float) -> "Seat":
        player = {"user_id": self.user_id, "guest": self.guest, "ai_level": self.ai_level}
        return Seat(**player, series_points=series_points, pair_points=pair_points)

    def save_player(self) -> None:
        """All but the presence, which a socket may be changing at this moment."""
        shown = ["rating", "provisional", "rating_change", "unrated_because", "next_level"]
        self.save(update_fields=["user", "guest", *shown])
