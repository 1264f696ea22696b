"""Keeps matches in step with their players' accounts."""

from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from django.db import transaction
from django.dispatch import receiver

from accounts.signals import account_closing, guest_signed_in
from accounts.visitors import Visitor
from games.models import Seat
from games.services import ownership
from games.snapshots import Snapshot
from games.workers import broadcast


@receiver(guest_signed_in)
def _adopt_games(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    for match_id in ownership.match_ids_of(guest):
        _publish(ownership.adopt(match_id, guest, account))


@receiver(account_closing)
def _resign_games(account: Visitor, **kwargs: Any) -> None:
    for match_id in ownership.match_ids_of(account, unfinished_only=True):
        _publish(ownership.give_up(match_id, account))
    Seat.objects.owned_by(account).update(rating=None, rating_change=None)


def _publish(snapshot: Snapshot) -> None:
    transaction.on_commit(partial(async_to_sync(broadcast.publish), snapshot))
