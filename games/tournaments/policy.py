"""What may be done in a tournament just now.

A service runs a check before it changes anything, and a page asks the same check whether to offer the button.
A limit, such as the number of players, can still refuse what is offered.
"""

from collections.abc import Callable
from typing import TypeVar

from games.engine.messages import Message
from games.errors import RefusedError
from games.tournaments.models import Entry, Participation, Tournament
from games.tournaments.pairing.swiss import MOST_ROUNDS
from games.tournaments.refusals import TournamentRefusal as Refusal

Subject = TypeVar("Subject")


def refusal(check: Callable[[Subject], None], subject: Subject) -> Message | str | None:
    """What the check would say, if anything."""
    try:
        check(subject)
    except RefusedError as error:
        return error.message
    return None


def changeable(tournament: Tournament) -> set[str]:
    """The settings that can still change."""
    if not tournament.has_started:
        return {field.name for field in tournament._meta.fields}
    fields = {"name", "is_listed"}
    if tournament.is_finished:
        return fields
    if tournament.is_swiss:
        fields |= {"rounds", "ai_level"}
    return fields | {"pause"}


def check_open_entries(tournament: Tournament) -> None:
    """Or close them. A round robin's schedule is fixed at the start."""
    if not tournament.has_next_round:
        raise (Refusal.OVER if tournament.is_finished else Refusal.LAST_ROUND).error()
    if tournament.has_started and not tournament.is_swiss:
        raise Refusal.ROUND_ROBIN_BEGUN.error()


def check_join(tournament: Tournament) -> None:
    check_open_entries(tournament)
    if tournament.is_on_hold:
        raise Refusal.ON_HOLD.error()
    if tournament.entries_closed:
        raise Refusal.CLOSED.error()


def check_guests(tournament: Tournament) -> None:
    if tournament.rated:
        raise Refusal.NEEDS_ACCOUNT.error()


def check_bots(tournament: Tournament) -> None:
    if not tournament.takes_bots:
        raise Refusal.NO_BOTS.error()


def check_start(tournament: Tournament) -> None:
    """Of the first round. With too few players for a later one, the organiser chooses what to do."""
    if not tournament.has_started and tournament.entries.filter(status=Participation.ACTIVE).count() < 2:
        raise Refusal.NEEDS_TWO.error()


def check_cancel(tournament: Tournament) -> None:
    if tournament.has_started:
        raise Refusal.STARTED.error()


def check_end(tournament: Tournament) -> None:
    if not tournament.has_started:
        raise Refusal.NOT_STARTED.error()
    _check_next_round(tournament)


def check_add_round(tournament: Tournament) -> None:
    if not (tournament.is_finished and tournament.is_swiss and tournament.round < MOST_ROUNDS):
        raise Refusal.CANNOT_ADD_ROUND.error(round=MOST_ROUNDS)


def check_leave(entry: Entry) -> None:
    """For one round, or for all that are to come."""
    _check_next_round(entry.tournament)
    if not entry.is_active:
        raise Refusal.NOT_PAIRED.error()


def check_come_back(entry: Entry) -> None:
    if entry.status != Participation.WITHDRAWN:
        raise Refusal.PUT_OUT.error()
    if entry.is_bot:
        check_bots(entry.tournament)
    _check_next_round(entry.tournament)


def check_readmit(entry: Entry) -> None:
    """After the last round, that only gives a removed player their rank back."""
    tournament = entry.tournament
    if not entry.owner.key:
        raise Refusal.NO_OWNER.error()
    if entry.guest and refusal(check_guests, tournament):
        raise Refusal.IS_A_GUEST.error()
    if entry.is_bot:
        check_bots(tournament)
    if tournament.has_started and not (tournament.is_swiss or entry.number):
        raise Refusal.NOT_SCHEDULED.error()
    if entry.status != Participation.REMOVED:
        _check_next_round(tournament)


def check_link(entry: Entry) -> None:
    if not entry.guest:
        raise Refusal.NOT_A_GUEST.error()


def _check_next_round(tournament: Tournament) -> None:
    if not tournament.has_next_round:
        raise Refusal.NO_NEXT_ROUND.error()
