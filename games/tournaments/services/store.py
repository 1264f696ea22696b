"""Reads a tournament, and changes it with its row locked."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.play import store as matches
from games.tournaments.models import Entry, Tournament
from games.tournaments.refusals import TournamentRefusal as Refusal


def load(tournament_id: str) -> Tournament:
    return _one(Tournament.objects.select_related("organiser"), tournament_id)


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """One transaction, at whose end the tournament is saved as its next version."""
    with transaction.atomic():
        tournament = _one(Tournament.objects.select_for_update(), tournament_id)
        yield tournament
        tournament.version, tournament.updated_at = tournament.version + 1, timezone.now()
        tournament.save()


@contextmanager
def changing_entry(entry: Entry) -> Iterator[Entry]:
    """Like `changing`. It gives the entry as it now is, with its game in play locked too."""
    with transaction.atomic():
        for match_id in match_ids_in_play(entry):
            matches.lock(match_id)
        with changing(entry.tournament_id) as tournament:
            if not (latest := tournament.entries.select_related("user").filter(pk=entry.pk).first()):
                raise Refusal.ENTRY_GONE.error()
            yield latest


def match_ids_in_play(entry: Entry) -> list[str]:
    return list(entry.pairings().filter(red_points=None).values_list("match_id", flat=True))


def _one(tournaments: QuerySet[Tournament], tournament_id: str) -> Tournament:
    if not (found := tournaments.filter(pk=tournament_id).first()):
        raise Refusal.NOT_FOUND.error()
    return found
