"""What other apps may need to hear about an account."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save, pre_delete
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.preferences import colours
from accounts.ratings import ladder

# With `guest` and `account`, both Visitors: what the guest owned is now the account's. A receiver must be
# safe to repeat. One with much to move does a part, and returns True to be called again.
guest_signed_in = Signal()
# With `account`, inside the transaction that deletes it.
account_closing = Signal()
# With `account`, and `data`, a dict that a receiver adds to. A long list may be an iterator of batches.
exporting_data = Signal()
# With `user`, who has changed whose challenges they take.
challengers_changed = Signal()


@receiver(user_logged_in)
def _keep_colours(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if request.session.pop(colours.SESSION_KEY, False):
        user.prefers_white = True
        user.save(update_fields=["prefers_white"])


@receiver(post_save, sender=User)
def _place_again(instance: User, created: bool, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not (created or raw) and (update_fields is None or {"on_ladder", "is_active"} & update_fields):
        ladder.refresh([instance.pk])


@receiver(pre_delete, sender=User)
def _close(instance: User, **kwargs: Any) -> None:
    account_closing.send(User, account=Visitor(instance.pk))
    User.objects.filter(pk=instance.pk).update(on_ladder=False)
    ladder.refresh([instance.pk])
