from typing import Any

from django.dispatch import receiver

from accounts.identity.visitors import Visitor
from accounts.signals import exporting_data, guest_signed_in
from games.ladder import stars
from games.models import Match
from games.play.signals import match_finished


@receiver(match_finished)
def _award(match: Match, **kwargs: Any) -> None:
    stars.award(match)


@receiver(guest_signed_in)
def _hand_over(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    stars.hand_over(guest, account)


@receiver(exporting_data)
def _export(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    data["stars"] = list(stars.of(account).order_by("level", "id").values("level", "kind", "earned_at"))
