"""Each player's games, round by round or opponent by opponent.

A round robin can have 65,280 games, so they are read for a few players at a time, and not as models.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Side
from games.tournaments.models import Pairing
from games.tournaments.overview import Overview, Row

_CELLS_AT_ONCE = 2000


class Cell(NamedTuple):
    """A game or a bye, as one of its players had it."""

    round: int
    leg: int
    points: float | None
    opponent_points: float | None
    match_id: str | None
    is_forfeit: bool
    set_by_hand: bool
    side: Side
    opponent_id: int | None
    opponent_name: str
    is_annulled: bool

    @property
    def is_bye(self) -> bool:
        return not self.opponent_name


def width(overview: Overview) -> int:
    """A Swiss has a column for each round, and a round robin one for each player."""
    return overview.tournament.round if overview.tournament.is_swiss else len(overview.rows)


def rows_at_once(overview: Overview) -> int:
    """For one page of the crosstable, or one piece of a download."""
    return max(1, _CELLS_AT_ONCE // max(1, width(overview) * overview.tournament.games))


def cells_of(rows: Sequence[Row], overview: Overview) -> dict[int, list[Cell]]:
    """By the id of each row's entry, in the order of play."""
    cells: dict[int, list[Cell]] = {row.entry.pk: [] for row in rows}
    annulled = overview.annulled
    for side in Side:
        games = Pairing.objects.filter(round__lte=overview.tournament.round, **{f"{side}__in": list(cells)})
        players = (f"{side}_id", f"{side.opponent}_id", "ai_level")
        points = (f"{side}_points", f"{side.opponent}_points")
        facts = ("round", "leg", *points, "match_id", "is_forfeit", "set_by_hand")
        for own, opponent, ai_level, *game in games.order_by().values_list(*players, *facts):
            name, is_annulled = overview.name_of(opponent, ai_level), own in annulled or opponent in annulled
            cells[own].append(Cell._make((*game, side, opponent, name, is_annulled)))
    return {entry_id: sorted(own) for entry_id, own in cells.items()}


def in_columns(cells: list[Cell], overview: Overview, *, by_round: bool) -> list[list[Cell]]:
    """Or else by opponent, in the order of the standings."""
    columns: dict[int | None, list[Cell]] = defaultdict(list)
    for cell in cells:
        columns[cell.round if by_round else cell.opponent_id].append(cell)
    return [
        columns[key] for key in (range(1, overview.tournament.round + 1) if by_round else overview.numbers)
    ]
