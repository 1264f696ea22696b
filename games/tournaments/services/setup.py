"""Creating a tournament, and changing its settings."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction

from accounts.models import User
from accounts.ratings import ladder
from games.lobby import codes
from games.tournaments import policy, ranking
from games.tournaments.models import Participation, Stage, Tournament, is_new
from games.tournaments.refusals import TournamentRefusal as Refusal
from games.tournaments.services import progress, store

MOST_UNFINISHED = 30


@transaction.atomic
def create(organiser: User, **choices: Any) -> Tournament:
    ladder.lock_players([organiser.pk])
    _require_room_for_another(organiser.pk)
    tournament = Tournament(organiser=organiser, awaits_players=is_new(organiser), **choices)
    tournament.code = codes.give_to_page(tournament.get_absolute_url())
    tournament.save(force_insert=True)
    return tournament


def change(tournament_id: str, choices: Mapping[str, Any]) -> None:
    with store.changing(tournament_id) as tournament:
        changed = {name: value for name, value in choices.items() if getattr(tournament, name) != value}
        if fixed := changed.keys() - policy.changeable(tournament):
            raise (Refusal.FIXED_ROUNDS if fixed == {"rounds"} else Refusal.FIXED_RULES).error()
        guests = tournament.entries.exclude(guest="").exclude(status=Participation.REMOVED)
        if changed.get("rated") and guests.exists():
            raise Refusal.HAS_GUESTS.error()
        bots = tournament.entries.filter(user__is_bot=True, status=Participation.ACTIVE)
        if changed.get("takes_bots") is False and bots.exists():
            raise Refusal.HAS_BOTS.error()
        if tournament.has_started and "rounds" in changed:
            _require_rounds_possible(tournament, changed["rounds"])
            tournament.early_end = ""
        for name, value in changed.items():
            setattr(tournament, name, value)
        if changed.keys() & {"pause", "rounds"}:
            progress.settle(tournament)


def add_round(tournament_id: str) -> None:
    with store.changing(tournament_id) as tournament:
        policy.check_add_round(tournament)
        if tournament.organiser_id:
            _require_room_for_another(tournament.organiser_id)
        tournament.status, tournament.rounds, tournament.early_end = Stage.PLAYING, tournament.round + 1, ""
        tournament.code = codes.keep(tournament.code, tournament.get_absolute_url())
        ranking.forget(tournament)
        progress.settle(tournament)


def set_entries_closed(tournament_id: str, *, closed: bool) -> None:
    with store.changing(tournament_id) as tournament:
        policy.check_open_entries(tournament)
        tournament.entries_closed = closed


@transaction.atomic
def cancel(tournament_id: str) -> None:
    with store.changing(tournament_id) as tournament:
        policy.check_cancel(tournament)
    codes.release(tournament.get_absolute_url())
    tournament.delete()


def _require_room_for_another(organiser_id: int) -> None:
    unfinished = Tournament.objects.filter(organiser_id=organiser_id).exclude(status=Stage.FINISHED)
    if settings.RATE_LIMITS and unfinished.count() >= MOST_UNFINISHED:
        raise Refusal.RUNS_TOO_MANY.error(count=MOST_UNFINISHED)


def _require_rounds_possible(tournament: Tournament, rounds: int | None) -> None:
    if (rounds or 0) < tournament.round:
        raise Refusal.TOO_FEW_ROUNDS.error(round=tournament.round)
    if rounds == tournament.round and not tournament.is_round_in_play():
        raise Refusal.WOULD_FINISH.error()
