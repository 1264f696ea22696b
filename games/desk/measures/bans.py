"""Banning an account. All of it can be undone but the ending of its games and sessions."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.ratings import refunds
from games.desk.measures import Details
from games.engine import Outcome, Reason
from games.errors import RefusedError
from games.lobby import challenges, seeks
from games.my_games.ownership import unfinished_ids
from games.play import playing
from games.tournaments.models import Entry, Stage, Tournament
from games.tournaments.services import entries, ownership, results, store


def ban(player: User) -> Details:
    if player.is_staff:
        raise ValidationError(_("Staff cannot be banned. Take away their staff status in the admin first."))
    if not player.is_active:
        raise ValidationError(_("They are banned already."))
    visitor = Visitor(player.pk)
    seeks.stop(visitor)  # It takes the site's lock, which comes before any other.
    games = len(unfinished_ids(visitor))
    # Games before the account's row, which is the order in which the end of a game locks them.
    details = {"games": games, "entries": _leave_tournaments(visitor)}
    _leave_organising(player)
    _end_games(visitor)
    player.is_active, player.session_epoch = False, player.session_epoch + 1
    player.save(update_fields=["is_active", "session_epoch"])
    returned = refunds.give_back(player)
    return details | {
        "victims": len({one.user_id for one in returned}),
        "points": sum(one.points for one in returned),
    }


def lift(player: User, details: Details) -> None:
    for entry in Entry.objects.filter(pk__in=details["entries"], user=player):
        with suppress(RefusedError):  # It has filled up, or its schedule was made without them.
            entries.readmit(entry)
    _refresh_unstarted(player)
    refunds.take_back(player)
    player.is_active = True
    player.save(update_fields=["is_active"])


def _leave_tournaments(visitor: Visitor) -> list[int]:
    """A game in play goes to the opponent. Returns the entries that were removed."""
    removed = []
    for entry in Entry.objects.owned_by(visitor).exclude(tournament__status=Stage.FINISHED):
        if entry.is_active:
            entries.remove(entry, by=Visitor())
            removed.append(entry.pk)
        else:
            results.lose_game_in_play(entry, Reason.ADJUDICATED)
    return removed


def _leave_organising(player: User) -> None:
    for tournament in Tournament.objects.filter(organiser=player, status=Stage.PLAYING):
        with store.changing(tournament.id) as latest:
            ownership.run_unattended(latest)
    _refresh_unstarted(player)


def _refresh_unstarted(organiser: User) -> None:
    """A new version makes their open pages say whether they are on hold."""
    for tournament in Tournament.objects.filter(organiser=organiser, status=Stage.OPEN):
        with store.changing(tournament.id):
            pass


def _end_games(visitor: Visitor) -> None:
    """They are aborted, so that a ban which is undone has cost no rating."""
    for match_id in unfinished_ids(visitor):
        playing.impose(match_id, Outcome(None, Reason.ABORTED))
    for match in challenges.received_by(visitor):
        challenges.decline(match, visitor)
