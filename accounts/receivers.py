from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.blocking import blocks
from accounts.following import follows
from accounts.identity import handovers, tokens
from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.notifications import subscriptions
from accounts.preferences import colours
from accounts.ratings import ladder
from accounts.signals import account_closing, guest_signed_in, player_blocked


@receiver(user_logged_in)
def _keep_what_the_guest_had(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if request.session.pop(colours.SESSION_KEY, False):
        user.prefers_white = True
        user.save(update_fields=["prefers_white"])
    # The adapter has begun it already, unless the sign-in did not go through allauth, as the admin's.
    if handovers.begin(request, user):
        handovers.carry_out(request, user)


@receiver(user_logged_in)
def _note_sign_in(request: HttpRequest, **kwargs: Any) -> None:
    """So that the page that follows is in the account's language."""
    request.has_signed_in = True  # type: ignore[attr-defined]


@receiver(guest_signed_in)
def _keep_blocks_and_pushes(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    blocks.hand_over(guest, account)
    subscriptions.hand_over(guest, account)


@receiver(user_logged_out)
def _stop_pushes(request: HttpRequest, **kwargs: Any) -> None:
    subscriptions.of_browser(request).delete()


@receiver([password_changed, password_reset])
def _stop_pushes_elsewhere(request: HttpRequest, user: User, **kwargs: Any) -> None:
    subscriptions.end_elsewhere(request, user)


@receiver([password_changed, password_reset])
def _revoke_tokens(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have made one."""
    tokens.revoke(user)


@receiver(player_blocked)
def _unfollow(visitor: Visitor, other: Visitor, **kwargs: Any) -> None:
    """Not after a block of a collection's owner, or the list would name them."""
    if blocks.known_to(visitor, other):
        follows.unfollow(visitor, other)


@receiver(post_save, sender=User)
def _place_again(instance: User, created: bool, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not (created or raw) and (update_fields is None or {"on_ladder", "is_active"} & update_fields):
        ladder.refresh([instance.pk])


@receiver(pre_delete, sender=User)
def _close(instance: User, **kwargs: Any) -> None:
    account_closing.send(User, account=Visitor(instance.pk))
    User.objects.filter(pk=instance.pk).update(on_ladder=False)
    ladder.refresh([instance.pk])
