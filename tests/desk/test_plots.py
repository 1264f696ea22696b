from datetime import date, timedelta

import pytest

from games.desk.figures import units
from games.desk.figures.plots import Chart, Plot, Series, Summary

TOTAL = Summary("Total", sum)


def plot(*values, unit=units.number):
    return Plot([Series(str(number), one) for number, one in enumerate(values)], TOTAL, unit)


def test_series_are_stacked_and_an_unknown_day_is_not_a_zero():
    stacked = plot([None, 0, 1, 1], [None, 0, 1, 3])
    assert stacked.axis == ["4", "2", "0"]
    assert stacked.layers == [(2, "M0 200V200h2V100h1V0h1V200z"), (1, "M0 200V200h2V150h2V200z")]
    assert stacked.unknown == "M0 200V0h1V200h3V200z"
    assert plot([0, 1]).unknown == ""
    assert plot([1, 2], [None, None]).legend == [("0", "3"), ("1", "–")]


def test_one_error_can_be_seen_beside_thousands():
    assert plot([1, 5000]).layers == [(1, "M0 200V198h1V0h1V200z")]


@pytest.mark.parametrize(
    ("highest", "unit", "axis"),
    [
        (1, units.number, ["2", "1", "0"]),
        (2001, units.number, ["3,000", "1,500", "0"]),
        (1100, units.duration, ["1.2 s", "600 ms", "0"]),
        (21_500_000_000, units.size, ["30 GB", "15 GB", "0"]),
        (839_760, units.size, ["1 MB", "0.5 MB", "0"]),
    ],
)
def test_an_axis_has_round_numbers(highest, unit, axis):
    assert plot([highest], unit=unit).axis == axis


@pytest.mark.parametrize(("length", "rows", "latest"), [(30, 30, "1"), (90, 14, "2"), (365, 13, "10")])
def test_a_table_is_by_day_week_or_month_and_loses_nothing(length, rows, latest):
    days = [date(2026, 3, 10) - timedelta(days=age) for age in reversed(range(length))]
    chart = Chart("", "", [Series("", [1] * length)], days, TOTAL)
    assert (len(chart.rows), chart.rows[0][1]) == (rows, [latest])
    assert sum(int(cell) for _, [cell] in chart.rows) == length
