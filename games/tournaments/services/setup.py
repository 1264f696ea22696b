"""Creating a tournament, and changing its settings."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction

from accounts.models import User
from accounts.ratings import ladder
from games.errors import RefusedError
from games.lobby import codes
from games.tournaments.models import Participation, Stage, Tournament
from games.tournaments.pairing.swiss import MOST_ROUNDS
from games.tournaments.services import progress, store

MOST_UNFINISHED = 30
_CHANGEABLE_AFTER_START = {"name", "is_listed", "pause", "rounds", "ai_level"}


@transaction.atomic
def create(organiser: User, **choices: Any) -> Tournament:
    ladder.lock_players([organiser.pk])
    _require_room_for_another(organiser.pk)
    tournament = Tournament(organiser=organiser, **choices)
    tournament.code = codes.give_to_page(tournament.get_absolute_url())
    tournament.save(force_insert=True)
    return tournament


def change(tournament_id: str, choices: Mapping[str, Any]) -> None:
    with store.changing(tournament_id) as tournament:
        changed = {name: value for name, value in choices.items() if getattr(tournament, name) != value}
        if tournament.has_started and changed.keys() - _CHANGEABLE_AFTER_START:
            raise RefusedError("started", "The tournament has started, so its rules can no longer change.")
        if changed.get("rated"):
            _require_no_guests(tournament)
        if tournament.has_started and "rounds" in changed:
            _require_rounds_possible(tournament, changed["rounds"])
            tournament.early_end = ""
        for name, value in changed.items():
            setattr(tournament, name, value)
        if changed.keys() & {"pause", "rounds"}:
            progress.settle(tournament)


def add_round(tournament_id: str) -> None:
    """To a finished Swiss. One that is being played is left as it is."""
    with store.changing(tournament_id) as tournament:
        if not tournament.is_finished:
            return
        if not tournament.can_add_round:
            raise RefusedError(
                "fixed_rounds", f"Only a Swiss of under {MOST_ROUNDS} rounds can have another."
            )
        if tournament.organiser_id:
            _require_room_for_another(tournament.organiser_id)
        progress.reopen(tournament)


def set_entries_closed(tournament_id: str, *, closed: bool) -> None:
    with store.changing(tournament_id) as tournament:
        tournament.entries_closed = closed


@transaction.atomic
def cancel(tournament_id: str) -> None:
    with store.changing(tournament_id) as tournament:
        if tournament.has_started:
            raise RefusedError("started", "The tournament has started, so it can be ended but not cancelled.")
    codes.release(tournament.get_absolute_url())
    tournament.delete()


def _require_room_for_another(organiser_id: int) -> None:
    unfinished = Tournament.objects.filter(organiser_id=organiser_id).exclude(status=Stage.FINISHED)
    if settings.RATE_LIMITS and unfinished.count() >= MOST_UNFINISHED:
        raise RefusedError(
            "too_many_tournaments",
            f"You have {MOST_UNFINISHED} unfinished tournaments. End or cancel one first.",
        )


def _require_no_guests(tournament: Tournament) -> None:
    if tournament.entries.exclude(guest="").exclude(status=Participation.REMOVED).exists():
        raise RefusedError(
            "has_guests",
            "A rated tournament needs accounts, and guests have joined. They must sign up first.",
        )


def _require_rounds_possible(tournament: Tournament, rounds: int | None) -> None:
    if tournament.is_finished or not tournament.is_swiss:
        raise RefusedError("fixed_rounds", "The number of rounds can no longer change.")
    if (rounds or 0) < tournament.round:
        raise RefusedError(
            "too_few_rounds", f"Round {tournament.round} has begun, so there must be at least that many."
        )
    if rounds == tournament.round and not tournament.is_round_in_play():
        raise RefusedError(
            "would_finish", "That would finish the tournament now. To do so, choose Finish under Manage."
        )
