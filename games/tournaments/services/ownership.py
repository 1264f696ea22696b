"""An entry changes hands: a guest signs in or changes browser, or an account is renamed or deleted."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import User
from games.engine import Reason
from games.errors import RefusedError
from games.tournaments import names, policy
from games.tournaments.models import Entry, Stage, Tournament
from games.tournaments.refusals import TournamentRefusal as Refusal
from games.tournaments.services import entries, progress, results, setup, store

LINK_LIFE = timedelta(hours=24)
# Seconds between the rounds of a tournament whose organiser has gone.
UNATTENDED_PAUSE = 5 * 60


def make_link(entry: Entry) -> None:
    """Any earlier link stops working."""
    with store.changing_entry(entry) as entry:
        policy.check_link(entry)
        entry.recovery_key, entry.recovery_until = secrets.token_urlsafe(16), timezone.now() + LINK_LIFE
        entry.save()


def linked_entry(tournament_id: str, key: str) -> Entry:
    entry: Entry | None = Entry.objects.filter(tournament_id=tournament_id, recovery_key=key).first()
    if not (entry and entry.has_link_back):
        raise Refusal.BAD_LINK.error()
    return entry


def recover(tournament_id: str, key: str, guest: Visitor) -> None:
    """The guest takes over the place, and gives up any that they made for themselves meanwhile."""
    with store.changing_entry(linked_entry(tournament_id, key)):
        entry = linked_entry(tournament_id, key)  # Of two who use it at once, one fails here.
        if (own := entries.of(tournament_id, guest)) and own != entry:
            if store.match_ids_in_play(own):
                raise Refusal.IN_GAME.error(name=own.name)
            entries.vacate(own)
        entry.guest, entry.recovery_key, entry.recovery_until = guest.guest, "", None
        entries.save_with_seats(entry)


def adopt(guest: Visitor, account: Visitor) -> bool:
    """Whether the guest had a place. It keeps its nickname, unless the account cannot take it."""
    held = list(Entry.objects.owned_by(guest))
    for entry in held:
        # A request and the job may both be at work on it, and the first may have deleted it.
        with suppress(RefusedError), store.changing_entry(entry) as latest:
            if latest.owner != guest:
                continue
            user = User.objects.get(pk=account.user_id or 0)
            if entries.of(entry.tournament_id, account) or (user.is_bot and not latest.tournament.takes_bots):
                entries.vacate(latest)
                continue
            latest.user_id, latest.guest, latest.recovery_key = account.user_id, "", ""
            latest.save()
            latest.tournament.note_players()
            entries.clear_name(latest.tournament, user.username, latest)
    return bool(held)


@transaction.atomic
def close_account(account: Visitor) -> None:
    for entry in Entry.objects.owned_by(account):
        with store.changing_entry(entry) as latest:
            taken = latest.tournament.entries.values_list("name", flat=True)
            latest.name = names.unused(names.ANONYMOUS, taken)
            entries.vacate(latest)
        # The core has resigned their game, and that may have started its second leg.
        results.lose_game_in_play(entry, Reason.FORFEIT)
    for tournament in Tournament.objects.filter(organiser_id=account.user_id):
        if tournament.status == Stage.OPEN:
            setup.cancel(tournament.id)
            continue
        with store.changing(tournament.id) as orphaned:
            orphaned.organiser = None
            run_unattended(orphaned)


def run_unattended(tournament: Tournament) -> None:
    """Inside `store.changing`. Its later rounds start by themselves."""
    tournament.pause = tournament.pause or UNATTENDED_PAUSE
    progress.settle(tournament)


def follow_username(account: User, former: str) -> None:
    """An entry has a copy of its account's name."""
    named = Entry.objects.filter(user=account, name=former)
    for entry in named.exclude(tournament__status=Stage.FINISHED):
        with store.changing_entry(entry) as latest:
            entries.clear_name(latest.tournament, account.username, latest)
    Tournament.objects.filter(pk__in=named.values("tournament_id")).update(version=F("version") + 1)
    named.update(name=account.username)
