"""Collections follow their owner's account."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.signals import account_closing, exporting_data, guest_signed_in
from games.study.library import deletion, downloads
from games.study.models import Collection, GameIndex


@receiver(guest_signed_in)
def _keep_collections(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    """All of them, even past the limit, which then only refuses new ones."""
    Collection.objects.owned_by(guest).update(user_id=account.user_id, guest="")
    GameIndex.objects.filter(name=guest.key).update(expires_at=timezone.now())
    # The account's index starts again from its first seat, to find the games that were the guest's.
    GameIndex.objects.filter(name=account.key).update(bookmark={})


@receiver(account_closing)
def _delete_collections(account: Visitor, **kwargs: Any) -> None:
    deletion.delete(Collection.objects.owned_by(account))
    GameIndex.objects.filter(name=account.key).update(expires_at=timezone.now())


@receiver(exporting_data)
def _export_collections(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    own = list(Collection.objects.owned_by(account).order_by("created_at"))
    data["imports"] = [
        {
            "name": collection.name,
            "path": collection.get_absolute_url(),
            "games": collection.game_count,
            "created_at": collection.created_at,
            "public": collection.is_public,
        }
        for collection in own
    ]
    data["imported_games"] = (
        [{"path": game.get_absolute_url(), "pdn": game.as_pdn()} for game in games]
        for collection in own
        for games in downloads.games_of(collection)
    )
