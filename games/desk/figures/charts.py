"""What the page shows of a period, from the days' rows and nothing else."""

from collections.abc import Mapping
from datetime import timedelta
from statistics import fmean

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import wording
from games.desk.figures import units
from games.desk.figures.plots import Chart, Series, Summary, Values
from games.desk.models.figures import DailyTotals
from games.engine import Ruleset
from games.upkeep.readings import LONG_MOVE_MS


class Period:
    """The latest days, today included."""

    def __init__(self, length: int) -> None:
        today = timezone.now().date()
        self.days = [today - timedelta(days=age) for age in reversed(range(length))]
        rows = DailyTotals.objects.filter(day__range=(self.days[0], today))
        self.counted_at = max((row.counted_at for row in rows if row.counted_at), default=None)
        self._totals = {row.day: row.counts | row.readings for row in rows}

    def values(self, *measures: str) -> Values:
        """For each day, their sum."""
        days, wanted = (self._totals.get(day, {}) for day in self.days), set(measures)
        return [sum(day[one] for one in wanted) if wanted <= day.keys() else None for day in days]

    def series(self, labels: Mapping[str, str]) -> list[Series]:
        return [Series(label, self.values(measure)) for measure, label in labels.items()]

    def total(self, *measures: str) -> str:
        return _total().of(self.values(*measures), units.number)


def tiles(period: Period) -> dict[str, str]:
    players = period.values("accounts", "guests")
    return {
        _("Players today"): _total().of(players[-1:], units.number),
        _("Players a day"): _mean().of(players, units.number),
        _("Games"): period.total(*_kinds()),
        _("New accounts"): period.total("new_accounts"),
    }


def of_visitors(period: Period) -> list[Chart]:
    learning = {"lessons": _("Lessons"), "drills": _("Drills"), "puzzles": _("Puzzles")}
    accounts = {"returning_accounts": _("Returning"), "new_accounts": pgettext("accounts", "New")}
    return [
        Chart(
            _("Players"),
            _("Everyone who began a game, finished a lesson or a drill, or tried a new puzzle that day."),
            period.series({"accounts": _("Accounts"), "guests": _("Guests")}),
            period.days,
            _mean(),
            if_empty=_("Nobody played in this period. The first game, lesson or puzzle will show here."),
        ),
        Chart(
            _("New and returning accounts"),
            _("A returning account played that day, and had signed up on an earlier one."),
            period.series(accounts),
            period.days,
            _mean(),
            if_empty=_("Nobody signed up in this period, and no account came back to play."),
        ),
        Chart(
            _("Games"),
            _("Each counts on the day on which it began."),
            period.series(_kinds()),
            period.days,
            _total(),
            if_empty=_("No game began in this period. Start one, and it will show here."),
        ),
        Chart(
            _("Learning"),
            _("Lessons and drills finished, and puzzles tried. Only a player’s first time counts."),
            period.series(learning),
            period.days,
            _total(),
            if_empty=_("No lesson, drill or puzzle was done in this period."),
        ),
    ]


def of_rulesets(period: Period) -> Chart:
    """The most played first. Nine colours could not be told apart, so each has its own plot."""
    every = period.series({f"games_{ruleset}": wording.ruleset_title(ruleset) for ruleset in Ruleset})
    played = [one for one in every if any(one.values)]
    return Chart(
        _("Games by ruleset"),
        _("Each has its total beside it, and its own scale."),
        sorted(played, key=lambda one: -sum(filter(None, one.values))),
        period.days,
        _total(),
        apart=True,
    )


def of_server(period: Period) -> list[Chart]:
    peak = Summary(_("Highest"), max)
    long_moves = _("Each bar is a day’s slowest. Moves saved in over {time}: {long} of {all}.")
    figures = {"long": period.total("long_moves"), "all": period.total("moves")}
    disk = [
        Series(_("Database"), period.values("database_bytes")),
        Series(_("Backups and other files"), period.values("file_bytes")),
        Series(pgettext("disk", "Free"), period.values("free_bytes")),
    ]
    return [
        Chart(
            _("Errors"),
            _("Each is a line marked ERROR or CRITICAL in the server’s log, which says what went wrong."),
            period.series({"errors": _("Errors")}),
            period.days,
            _total(),
            if_empty=_("No error was recorded in this period."),
        ),
        Chart(
            _("Waiting mail"),
            _("The most notices that waited at once. If sending fails, the server’s log says why."),
            period.series({"queued_mail": _("Not yet tried"), "failed_mail": _("Sending failed")}),
            period.days,
            peak,
            if_empty=_("No mail had to wait.") if settings.MAIL_IS_SET_UP else _("Mail is not set up."),
        ),
        Chart(
            _("Slowest moves"),
            long_moves.format(time=units.duration(LONG_MOVE_MS), **figures),
            period.series(
                {"slowest_move_ms": _("Saving a move"), "slowest_reply_ms": _("The AI’s thinking")}
            ),
            period.days,
            peak,
            units.duration,
            if_empty=_("No move has been timed. Each day’s slowest will show here."),
            apart=True,
        ),
        Chart(
            _("Disk"),
            _("Each has its latest size beside it. The free space is on the disk of the data folder."),
            disk,
            period.days,
            Summary(_("Latest"), lambda values: values[-1]),
            units.size,
            if_empty=_("The disk is first measured a minute after the site starts."),
            apart=True,
        ),
    ]


def _kinds() -> dict[str, str]:
    return {
        "games_ai": _("Against the AI"),
        "games_screen": _("Two at one screen"),
        "games_live": pgettext("games", "Live"),
        "games_slow": pgettext("games", "Slow"),
        "games_tournament": _("In tournaments"),
    }


def _total() -> Summary:
    return Summary(_("Total"), sum)


def _mean() -> Summary:
    return Summary(_("Daily average"), fmean)
