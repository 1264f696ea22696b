"""Each player's games, round by round or opponent by opponent."""

from collections import defaultdict
from dataclasses import dataclass

from games.engine import Side
from games.tournaments.models import Entry, Pairing
from games.tournaments.overview import Overview


@dataclass(frozen=True)
class Cell:
    """A game, as one of its players had it."""

    pairing: Pairing
    side: Side

    @property
    def opponent(self) -> Entry | None:
        return self.pairing.entry_of(self.side.opponent)

    @property
    def opponent_name(self) -> str:
        return self.pairing.name_of(self.side.opponent)

    @property
    def points(self) -> float | None:
        return self.pairing.points_of(self.side)


def cells_by_player(overview: Overview) -> dict[int, list[Cell]]:
    cells: dict[int, list[Cell]] = defaultdict(list)
    for pairing in overview.all_pairings():
        for side in Side:
            if entry := pairing.entry_of(side):
                cells[entry.pk].append(Cell(pairing, side))
    return cells


def by_round(cells: list[Cell], rounds: int) -> list[list[Cell]]:
    columns: list[list[Cell]] = [[] for _ in range(rounds)]
    for cell in cells:
        columns[cell.pairing.round - 1].append(cell)
    return columns


def by_opponent(cells: list[Cell], overview: Overview) -> list[list[Cell]]:
    """In the order of the standings."""
    columns: dict[int, list[Cell]] = {row.entry.pk: [] for row in overview.rows}
    for cell in cells:
        if cell.opponent:
            columns[cell.opponent.pk].append(cell)
    return list(columns.values())
