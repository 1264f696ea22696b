from typing import Any

from django.dispatch import receiver

from accounts.identity.visitors import Visitor
from accounts.signals import exporting_data, guest_signed_in
from games.study.learn import learners


@receiver(guest_signed_in)
def _keep_progress(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    learners.hand_over(guest, account)


@receiver(exporting_data)
def _export_progress(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    data.update(learners.export(account))
