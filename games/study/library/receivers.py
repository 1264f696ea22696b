"""Imports follow their owner's account."""

from typing import Any

from django.dispatch import receiver

from accounts.signals import account_closing, exporting_data, guest_signed_in
from accounts.visitors import Visitor
from games.study.library import uploads
from games.study.models import Upload


@receiver(guest_signed_in)
def _keep_imports(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    """All of them, even past the limit, which then only refuses new ones."""
    Upload.objects.owned_by(guest).update(user_id=account.user_id, guest="")


@receiver(account_closing)
def _delete_imports(account: Visitor, **kwargs: Any) -> None:
    uploads.delete(Upload.objects.owned_by(account))


@receiver(exporting_data)
def _export_imports(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    data["imports"] = [
        {
            "name": upload.name,
            "path": upload.get_absolute_url(),
            "games": upload.game_count,
            "created_at": upload.created_at,
            "kept_until": upload.kept_until,
        }
        for upload in Upload.objects.owned_by(account).order_by("created_at")
    ]
