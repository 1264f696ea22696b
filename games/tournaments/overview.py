"""A tournament as its pages show it: the standings, and the round that is being played."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.engine import Side
from games.tournaments import ranking
from games.tournaments.models import Entry, Exclusion, Pairing, Tournament, ai_name

PODIUM_RANKS = 3
# As many as are drawn small, with their clocks.
MOST_BOARDS_SHOWN = 12


class Row(NamedTuple):
    entry: Entry
    rank: int
    points: float
    tie_break: float
    exclusion: str

    @property
    def is_annulled(self) -> bool:
        return self.exclusion == Exclusion.ANNULLED


@dataclass(frozen=True)
class Overview:
    tournament: Tournament
    entries: dict[int, Entry]
    rows: list[Row]
    # Those of the latest round.
    pairings: list[Pairing]
    ever_paired: Collection[int]

    def row_of(self, entry: Entry) -> Row | None:
        return self.rows[self.numbers[entry.pk] - 1] if entry.pk in self.numbers else None

    def is_shared(self, rank: int) -> bool:
        return sum(row.rank == rank for row in self.rows) > 1

    def pairings_of(self, entry: Entry) -> list[Pairing]:
        return [pairing for pairing in self.pairings if entry.pk in (pairing.red_id, pairing.black_id)]

    def points_in_round(self, pairing: Pairing, side: Side) -> float:
        """Of that side's player, from both games if there are two."""
        legs = (one for one in self.pairings if one.board == pairing.board)
        return sum(one.points_of(side if one.leg == pairing.leg else side.opponent) or 0 for one in legs)

    def is_annulled(self, pairing: Pairing) -> bool:
        return pairing.red_id in self.annulled or pairing.black_id in self.annulled

    def match_id_of(self, entry: Entry) -> str | None:
        """Their game in play."""
        return next((one.match_id for one in self.pairings_of(entry) if not one.is_decided), None)

    def name_of(self, entry_id: int | None, ai_level: int | None) -> str:
        """Of one side of a pairing."""
        return self.entries[entry_id].name if entry_id else ai_name(ai_level)

    @cached_property
    def numbers(self) -> dict[int, int]:
        """Each entry's line in the standings, from 1."""
        return {row.entry.pk: number for number, row in enumerate(self.rows, 1)}

    @cached_property
    def annulled(self) -> set[int]:
        """The entries whose games count for nobody."""
        return {row.entry.pk for row in self.rows if row.is_annulled}

    @cached_property
    def boards(self) -> list[Pairing]:
        """The latest game on each."""
        return list({pairing.board: pairing for pairing in self.pairings}.values())

    @cached_property
    def in_play(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.is_decided]

    @cached_property
    def top_boards(self) -> list[Pairing]:
        """They stay the same throughout a round, so that a page's links keep their places."""
        return [pairing for pairing in self.boards[:MOST_BOARDS_SHOWN] if pairing.match_id]

    @cached_property
    def other_boards(self) -> list[Pairing]:
        return [pairing for pairing in self.boards if pairing not in self.top_boards]

    @cached_property
    def projected_boards(self) -> list[Pairing]:
        """If there are too many, a finished game makes way for one in play."""
        played = sorted((one for one in self.boards if one.match_id), key=lambda one: one.is_decided)
        return sorted(played[:MOST_BOARDS_SHOWN], key=lambda pairing: pairing.board)

    @property
    def podium(self) -> list[Row]:
        return [row for row in self.rows if row.rank <= PODIUM_RANKS and not row.exclusion]

    @property
    def is_podium_split_by_tie_break(self) -> bool:
        places = {(row.rank, row.points) for row in self.podium}
        return len({points for _, points in places}) < len(places)

    @property
    def active_count(self) -> int:
        return sum(entry.is_active for entry in self.entries.values())

    @property
    def has_guests(self) -> bool:
        return any(entry.guest for entry in self.entries.values())

    @property
    def expected_rounds(self) -> int:
        """Before the start, for those who have joined so far."""
        return self.tournament.rounds_for(max(2, self.active_count))

    @cached_property
    def by_owner(self) -> dict[str, Entry]:
        return {entry.owner.key: entry for entry in self.entries.values() if entry.owner.key}


def read(tournament: Tournament) -> Overview:
    """Not for use inside `store.changing`: see `ranking.of`."""
    ranked = ranking.of(tournament)
    # Pairings first: an entry that has one is never deleted, so none can be missing below.
    latest = list(tournament.pairings.filter(round=tournament.round))
    entries = {entry.pk: entry for entry in tournament.entries.select_related("user").order_by("pk")}
    for pairing in latest:  # So that no name costs a query.
        pairing.red, pairing.black = entries.get(pairing.red_id or 0), entries.get(pairing.black_id or 0)
    rows = [
        Row(entries[one.player], one.rank, one.points, one.tie_break, ranked.excluded.get(one.player, ""))
        for one in ranked.standings
        if one.player in entries  # Someone may have left since they were ranked.
    ]
    return Overview(tournament, entries, rows, latest, ranked.ever_paired)
