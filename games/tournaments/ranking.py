"""A tournament's standings. They are worked out from every game while it lasts, and stored at its end."""

from collections import defaultdict
from datetime import datetime
from functools import lru_cache, partial
from typing import NamedTuple

from games.engine import Side
from games.tournaments import standings
from games.tournaments.models import Entry, Exclusion, Participation, Tournament
from games.tournaments.standings import Result, Standing


class Ranking(NamedTuple):
    standings: list[Standing]
    # By entry. They come last, and are not on the podium.
    excluded: dict[int, str]
    ever_paired: frozenset[int] = frozenset()


def of(tournament: Tournament) -> Ranking:
    """Found once for each version, so not for use inside `store.changing`, where the version is behind."""
    return _of_version(tournament, tournament.version, tournament.updated_at)


def store(tournament: Tournament) -> None:
    """The places of a finished tournament then stay as they are, whatever becomes of the rules."""
    ranked = _work_out(tournament)
    entries = [
        Entry(
            pk=one.player,
            final_rank=one.rank,
            final_points=one.points,
            final_tie_break=one.tie_break,
            final_exclusion=ranked.excluded.get(one.player, ""),
        )
        for one in ranked.standings
    ]
    forget(tournament)
    Entry.objects.bulk_update(entries, ["final_rank", "final_points", "final_tie_break", "final_exclusion"])


def forget(tournament: Tournament) -> None:
    tournament.entries.update(final_rank=None, final_points=0, final_tie_break=0, final_exclusion="")


def results_of(tournament: Tournament) -> dict[int, list[Result]]:
    """By entry, in the order of play. A game in play is there too, with no points yet."""
    results = defaultdict(list)
    columns = ("round", "red_id", "black_id", "red_points", "black_points", "is_forfeit", "match_id")
    games = tournament.pairings.filter(round__lte=tournament.round).values_list(*columns)
    for number, red, black, red_points, black_points, is_forfeit, match_id in games:
        sides = ((Side.RED, red, black, red_points), (Side.BLACK, black, red, black_points))
        for side, own, opponent, points in sides:
            if own:
                results[own].append(Result(number, opponent, points or 0, is_forfeit, match_id and side))
    return results


@lru_cache(64)
def _of_version(tournament: Tournament, version: int, updated_at: datetime) -> Ranking:
    """The time is part of the key because version numbers come again after a restore from backup."""
    return _stored(tournament) if tournament.is_finished else _work_out(tournament)


def _stored(tournament: Tournament) -> Ranking:
    entries = tournament.entries.exclude(final_rank=None).order_by("final_rank", "pk")
    return Ranking(
        [Standing(one.pk, one.final_rank or 0, one.final_points, one.final_tie_break) for one in entries],
        {one.pk: one.final_exclusion for one in entries if one.final_exclusion},
    )


def _work_out(tournament: Tournament) -> Ranking:
    # Pairings first: an entry that has one is never deleted, so none can be missing below.
    results = results_of(tournament)
    paired = frozenset(results)
    statuses = {
        entry_id: status
        for entry_id, status in tournament.entries.order_by("pk").values_list("pk", "status")
        if status != Participation.REMOVED or entry_id in paired
    }
    annulled = {
        entry_id
        for entry_id, status in statuses.items()
        if status != Participation.ACTIVE and _has_played_too_few(tournament, results[entry_id], len(paired))
    }
    counted = {
        entry_id: []
        if entry_id in annulled
        else [one for one in results[entry_id] if one.opponent not in annulled]
        for entry_id in statuses
    }
    removed = (entry_id for entry_id, status in statuses.items() if status == Participation.REMOVED)
    excluded: dict[int, str] = dict.fromkeys(removed, Exclusion.UNPLACED)
    excluded |= dict.fromkeys(annulled, Exclusion.ANNULLED)
    buchholz = partial(standings.buchholz, rounds=tournament.round, draw=tournament.games / 2)
    tie_break = buchholz if tournament.is_swiss else standings.sonneborn_berger
    return Ranking(standings.rank(counted, tie_break, last=excluded), excluded, paired)


def _has_played_too_few(tournament: Tournament, own: list[Result], players: int) -> bool:
    """Under half of their games in a round robin."""
    if tournament.is_swiss or not tournament.rounds:
        return False
    byes = sum(result.opponent is None for result in own)
    games = min(players - 1, tournament.rounds - byes) * tournament.games
    return 2 * sum(result.was_played for result in own) < games
