"""Stores the mistakes that a review finds, and decides when each is due."""

from collections import Counter
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.identity.visitors import Visitor
from games.engine import Game, Side
from games.models import Match
from games.study.analysis.findings import Finding
from games.study.analysis.review.causes import Turn
from games.study.analysis.review.reports import Report
from games.study.learn import learners
from games.study.learn.exercises import Feedback, Words
from games.study.models import Learner, Mistake

# Days until a mistake comes back, after it has been solved once, twice, and so on.
INTERVALS = (3, 7, 16, 35, 90)
MOST_FROM_A_GAME = 5


def collect(player: Visitor, match: Match, side: Side, report: Report, time_zone: str) -> None:
    """Once for each game. Opening its review again only corrects the counts, if it was made anew."""
    assert match.finished_at
    own = (one for turn, one in zip(report.turns, report.judged, strict=True) if turn.state.turn is side)
    counts = Counter(verdict.kind for verdict in own if verdict.kind and verdict.is_serious)
    if (known := learners.find(player)) and known.games.filter(match_id=match.id).update(mistakes=counts):
        return
    clear = [report.turns[index] for index in report.mistakes_of(side) if report.judged[index].is_clear]
    worth_practice = [turn for turn in clear if not turn.was_losing]
    with transaction.atomic():
        learner = learners.lock(player, time_zone)
        counted = {"played_at": match.finished_at, "mistakes": counts}
        if learner.games.get_or_create(match_id=match.id, defaults=counted)[1]:
            for turn in worth_practice[:MOST_FROM_A_GAME]:
                _store(learner, turn)
            learner.forget_oldest()


def _store(learner: Learner, turn: Turn) -> None:
    """A mistake that is made again starts again."""
    state, now = turn.state, timezone.now()
    fields = {
        "draws": state.draws,
        "quiet": state.quiet,
        "played": str(turn.played),
        "findings": [turn.before.stored(), turn.after.stored()],
        "made_at": now,
        "due_at": now,
        "solved": 0,
    }
    learner.mistakes.update_or_create(ruleset=state.ruleset, fen=state.fen, defaults=fields)


def turn_of(mistake: Mistake) -> Turn:
    state = Game(mistake.ruleset, mistake.draws, mistake.fen, quiet=mistake.quiet).state
    played, (before, after) = state.find_move(mistake.played), mistake.findings
    return Turn(state, played, Finding.restored(state, before), Finding.restored(state.after(played), after))


def reschedule(turn: Turn, learner: Learner, feedback: Feedback) -> dict[str, Words]:
    """Only the first try at a mistake that is due counts."""
    mistake = learner.mistakes.filter(ruleset=turn.state.ruleset, fen=turn.state.fen).first()
    if mistake is None:
        return {}
    zone = ZoneInfo(learner.time_zone)
    if mistake.due_at <= timezone.now():
        days = 1 if feedback.is_help else INTERVALS[min(mistake.solved, len(INTERVALS) - 1)]
        mistake.solved = 0 if feedback.is_help else mistake.solved + 1
        mistake.due_at = datetime.combine(learner.today + timedelta(days=days), time.min, zone)
        mistake.save(update_fields=["solved", "due_at"])
    if not feedback.finished:
        return {}
    days = days_until(learner, mistake)
    soon = {0: _("Comes back for practice later today."), 1: _("Comes back for practice tomorrow.")}
    later = ngettext(
        "Comes back for practice in {count} day.", "Comes back for practice in {count} days.", days
    )
    return {"due": soon.get(days) or later.format(count=days)}


def days_until(learner: Learner, mistake: Mistake) -> int:
    return (mistake.due_at.astimezone(ZoneInfo(learner.time_zone)).date() - learner.today).days
