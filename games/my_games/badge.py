"""What the header of every page says is waiting: a count, and a notice of the most urgent thing."""

from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import wording
from games.models import Kind, Source
from games.my_games import agenda

# For this long, the opponent in a live game is probably still at the board.
_STILL_THERE = timedelta(minutes=15)


def of(waiting: agenda.Waiting, path: str) -> dict[str, Any]:
    """For the page at `path`."""
    turns = [entry.match.id for entry in waiting.turns]
    return {"count": waiting.count_beside(path), "turns": turns, "notice": _most_urgent(waiting, path)}


def _most_urgent(waiting: agenda.Waiting, path: str) -> dict[str, str] | None:
    lately = timezone.now() - _STILL_THERE

    def elsewhere(entries: list[agenda.Entry], kind: Kind) -> list[agenda.Entry]:
        of_kind = (one for one in entries if one.match.kind == kind and one.match.get_absolute_url() != path)
        return [one for one in of_kind if kind == Kind.SLOW or one.match.updated_at > lately]

    if turns := elsewhere(waiting.turns, Kind.LIVE):
        return _notice_of(turns[0], _("Your move"), _("Your move against {opponent}"))
    if started := elsewhere(waiting.started, Kind.LIVE):
        return _notice_of_start(started[0])
    challenges = [one for one in waiting.challenges if one.match.get_absolute_url() != path]
    if (count := len(challenges)) > 1:
        label = ngettext("{count} challenge", "{count} challenges", count).format(count=count)
        return _notice(label, label, f"{reverse('my-games')}#challenges")
    if challenges:
        return _notice_of(challenges[0], _("New challenge"), _("New challenge from {opponent}"))
    if started := elsewhere(waiting.started, Kind.SLOW):
        return _notice_of_start(started[0])
    duties = (duty for duty in waiting.duties if duty.url != path)
    return next((_notice(str(duty.label), str(duty.headline), duty.url) for duty in duties), None)


def _notice_of_start(entry: agenda.Entry) -> dict[str, str]:
    if entry.match.source == Source.INVITATION:
        return _notice_of(entry, _("Game accepted"), _("Game accepted by {opponent}"))
    return _notice_of(entry, _("Game started"), _("Game started against {opponent}"))


def _notice_of(entry: agenda.Entry, short: str, full: str) -> dict[str, str]:
    opponent = wording.player(entry.match, entry.side.opponent)
    return _notice(short, full.format(opponent=opponent), entry.match.get_absolute_url())


def _notice(short: str, full: str, url: str) -> dict[str, str]:
    """A wide screen adds `more`, in a language whose full label begins with the short one."""
    return {"words": short, "more": full.removeprefix(short) if full.startswith(short) else "", "url": url}
