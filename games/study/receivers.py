from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts.signals import exporting_data, guest_signed_in
from accounts.visitors import Visitor
from games.study import progress
from games.study.models import UPLOAD_LIFE, Attempt, Upload
from games.workers.background import tidying

_UPLOADS_AT_ONCE = 5


@receiver(guest_signed_in)
def _keep_progress(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    progress.hand_over(guest, account)


@receiver(exporting_data)
def _export_progress(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    data["puzzles"] = list(Attempt.objects.owned_by(account).values("puzzle", "finished", "unaided", "at"))


@receiver(tidying)
def _clear_old_uploads(**kwargs: Any) -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - UPLOAD_LIFE).values_list("id", flat=True)
    Upload.objects.filter(id__in=list(old[:_UPLOADS_AT_ONCE])).delete()
