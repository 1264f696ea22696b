"""A tournament as its pages show it: the standings, and the round that is being played."""

from functools import cached_property
from typing import NamedTuple

from accounts.blocking import blocks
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


class Overview:
    def __init__(self, tournament: Tournament) -> None:
        """Not for use inside `store.changing`: see `ranking.of`."""
        self.tournament, ranked = tournament, ranking.of(tournament)
        self.ever_paired = ranked.ever_paired
        # Pairings first: an entry that has one is never deleted, so none can be missing below.
        self.pairings = list(tournament.pairings.filter(round=tournament.round))
        self.entries = entries = tournament.entries.select_related("user").order_by("pk").in_bulk()
        for pairing in self.pairings:  # So that no name costs a query.
            pairing.red, pairing.black = entries.get(pairing.red_id), entries.get(pairing.black_id)
        self.active_count = sum(entry.is_active for entry in entries.values())
        self.has_guests = any(entry.guest for entry in entries.values())
        # Before the start, for those who have joined so far.
        self.expected_rounds = tournament.rounds_for(max(2, self.active_count))

        self.rows = [
            Row(entries[one.player], one.rank, one.points, one.tie_break, ranked.excluded.get(one.player, ""))
            for one in ranked.standings
            if one.player in entries  # Someone may have left since they were ranked.
        ]
        # Each entry's line in the standings, from 1.
        self.numbers = {row.entry.pk: number for number, row in enumerate(self.rows, 1)}
        self.annulled = {row.entry.pk for row in self.rows if row.is_annulled}
        self.podium = [row for row in self.rows if row.rank <= PODIUM_RANKS and not row.exclusion]

        self.in_play = [pairing for pairing in self.pairings if not pairing.is_decided]
        # The latest game on each.
        self.boards = list({pairing.board: pairing for pairing in self.pairings}.values())
        # They stay the same throughout a round, so that a page's links keep their places.
        self.top_boards = [pairing for pairing in self.boards[:MOST_BOARDS_SHOWN] if pairing.match_id]

        unplayed = [pairing for pairing in self.pairings if pairing.is_forfeit and not pairing.match_id]
        owners = [entry.owner for pairing in unplayed for entry in (pairing.red, pairing.black) if entry]
        self._blocks = blocks.among(owners, known_only=True)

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

    def forfeits_by_block(self, entry: Entry, pairing: Pairing) -> bool:
        opponent = pairing.entry_of(pairing.side_of(entry).opponent)
        return opponent is not None and (entry.owner, opponent.owner) in self._blocks

    def match_id_of(self, entry: Entry) -> str | None:
        """Their game in play."""
        return next((one.match_id for one in self.pairings_of(entry) if not one.is_decided), None)

    def name_of(self, entry_id: int | None, ai_level: int | None) -> str:
        """Of one side of a pairing."""
        return str(self.entries[entry_id]) if entry_id else ai_name(ai_level)

    @cached_property
    def other_boards(self) -> list[Pairing]:
        return [pairing for pairing in self.boards if pairing not in self.top_boards]

    @cached_property
    def projected_boards(self) -> list[Pairing]:
        """If there are too many, a finished game makes way for one in play."""
        played = sorted((one for one in self.boards if one.match_id), key=lambda one: one.is_decided)
        return sorted(played[:MOST_BOARDS_SHOWN], key=lambda pairing: pairing.board)

    @property
    def is_podium_split_by_tie_break(self) -> bool:
        places = {(row.rank, row.points) for row in self.podium}
        return len({points for _, points in places}) < len(places)

    @cached_property
    def by_owner(self) -> dict[str, Entry]:
        return {entry.owner.key: entry for entry in self.entries.values() if entry.owner.key}
