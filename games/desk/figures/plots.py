"""Turns a value for each day into what a template needs to draw it: bars, an axis, a legend and a table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate, chain, count, groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.desk.figures import units

# None is a day on which the measure was not recorded.
Values = Sequence[int | None]
Unit = Callable[[float], str]

# In SVG units. A day is one wide.
HEIGHT = 200
NOT_RECORDED = "–"


class Summary(NamedTuple):
    """How several days become one figure, in a legend or a table."""

    label: str
    function: Callable[[Sequence[int]], float]

    def of(self, values: Values, unit: Unit) -> str:
        known = [value for value in values if value is not None]
        return unit(self.function(known)) if known else NOT_RECORDED


class Series(NamedTuple):
    label: str
    values: Values


@dataclass(frozen=True)
class Plot:
    """A bar for each day, with the first series at the bottom."""

    series: Sequence[Series]
    summary: Summary
    unit: Unit

    @cached_property
    def _stacks(self) -> list[list[int]]:
        return [list(accumulate(value or 0 for value in day)) for day in _by_day(self.series)]

    @cached_property
    def top(self) -> int:
        """A round number, whose half is one too."""
        highest = max(stack[-1] for stack in self._stacks)
        larger = (step * 10**power for power in count() for step in (10, 12, 16, 20, 30, 40, 50, 60, 80))
        return next(top for top in chain((2, 4, 6, 8), larger) if top >= highest)

    @property
    def axis(self) -> list[str]:
        return [self.unit(self.top), self.unit(self.top / 2), units.number(0)]

    @property
    def layers(self) -> list[tuple[int, str]]:
        """Each series' number and outline. All reach down to the axis, so the highest is drawn first."""
        # However small, a value above zero can be seen.
        heights = (
            [value and max(round(HEIGHT * value / self.top), 2) for value in layer]
            for layer in zip(*self._stacks, strict=True)
        )
        return list(enumerate(map(_outline, heights), 1))[::-1]

    @cached_property
    def unknown(self) -> str:
        """The outline of the days that were not recorded, if there are any."""
        heights = [HEIGHT if set(day) == {None} else 0 for day in _by_day(self.series)]
        return _outline(heights) if any(heights) else ""

    @property
    def legend(self) -> list[tuple[str, str]]:
        return [(one.label, self.summary.of(one.values, self.unit)) for one in self.series]


@dataclass(frozen=True)
class Chart:
    """The series share a plot. If they are `apart`, each has its own, with its own scale."""

    title: str
    note: str
    series: Sequence[Series]
    days: Sequence[date]
    summary: Summary
    unit: Unit = units.number
    # Shown in place of a plot without a bar.
    if_empty: str = ""
    apart: bool = False

    @cached_property
    def plots(self) -> list[Plot]:
        groups = [[one] for one in self.series] if self.apart else [self.series]
        shown = (group for group in groups if any(any(one.values) for one in group))
        return [Plot(group, self.summary, self.unit) for group in shown]

    @property
    def has_unknown_days(self) -> bool:
        return any(plot.unknown for plot in self.plots)

    @property
    def row_label(self) -> str:
        return self._grouping()[0]

    @property
    def rows(self) -> list[tuple[date, list[str]]]:
        """The latest first, and only those of which something is known."""
        rows, row_of = [], self._grouping()[1]
        days = zip(self.days, _by_day(self.series), strict=True)
        for _row, group in groupby(days, lambda pair: row_of(pair[0])):
            dates, values = zip(*group, strict=True)
            cells = [self.summary.of(column, self.unit) for column in zip(*values, strict=True)]
            if set(cells) != {NOT_RECORDED}:
                rows.append((dates[0], cells))
        return rows[::-1]

    def _grouping(self) -> tuple[str, Callable[[date], object]]:
        """So that a table never has more than 31 rows."""
        if len(self.days) <= 31:
            return _("Day"), lambda day: day
        if len(self.days) <= 30 * 7:
            return _("Week from"), lambda day: day.isocalendar().week
        return _("Month"), lambda day: day.month


def _by_day(series: Sequence[Series]) -> Iterator[Values]:
    return zip(*(one.values for one in series), strict=True)


def _outline(heights: Iterable[int]) -> str:
    steps = "".join(f"V{HEIGHT - height}h{len(list(run))}" for height, run in groupby(heights))
    return f"M0 {HEIGHT}{steps}V{HEIGHT}z"
