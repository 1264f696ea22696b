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


def lines(rows: Sequence[Row], overview: Overview, *, by_round: bool) -> list[tuple[Row, list[list[Cell]]]]:
    """Each row with its columns: one for each round, or else for each opponent in the standings."""
    cells: dict[tuple[int, int | None], list[Cell]] = defaultdict(list)
    ids, played = [row.entry.pk for row in rows], overview.tournament.round
    annulled = overview.annulled
    for side in Side:
        games = Pairing.objects.filter(round__lte=played, **{f"{side}__in": ids})
        players = (f"{side}_id", f"{side.opponent}_id", "ai_level")
        points = (f"{side}_points", f"{side.opponent}_points")
        facts = ("round", "leg", *points, "match_id", "is_forfeit", "set_by_hand")
        for own, opponent, ai_level, *game in games.order_by().values_list(*players, *facts):
            name, is_annulled = overview.name_of(opponent, ai_level), own in annulled or opponent in annulled
            cell = Cell._make((*game, side, opponent, name, is_annulled))
            cells[own, cell.round if by_round else opponent].append(cell)
    columns = range(1, played + 1) if by_round else overview.numbers
    return [(row, [sorted(cells[row.entry.pk, column]) for column in columns]) for row in rows]
