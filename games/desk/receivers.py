"""What is deleted takes its case with it."""

from typing import Any

from django.db.models import Model
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.identity.visitors import Visitor
from accounts.signals import exporting_data
from games.desk.models import Case, Report


@receiver(pre_delete, sender="accounts.User")
@receiver(pre_delete, sender="pages.Message")
def _forget(instance: Model, **kwargs: Any) -> None:
    """A case on a game, a tournament or a collection stays, as evidence of what was there."""
    Case.objects.on(instance).delete()


@receiver(exporting_data)
def _export(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    sent = Report.objects.filter(reporter_id=account.user_id).order_by("id")
    data["reports_sent"] = list(sent.values("path", "complaint", "text", "created_at"))
