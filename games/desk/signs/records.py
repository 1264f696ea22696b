"""Which games to examine, and what follows from the results."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.ratings import ladder
from games.desk import cases
from games.desk.models import About, Complaint, Examination, Report
from games.desk.signs import suspicion
from games.desk.signs.grades import Tally
from games.desk.signs.pace import Pace
from games.engine import Ruleset
from games.models import Match, Seat
from games.models.match import UNRECORDED

TOP_PLAYERS = 20
# By then the server that began it has stopped, or the search has failed.
RETRY_AFTER = timedelta(hours=1)


def top_player_ids() -> list[int]:
    return [rating.user_id for ruleset in Ruleset for rating in ladder.Ladder(ruleset)[:TOP_PLAYERS]]


def latest_rated_end() -> datetime | None:
    return Match.objects.filter(rated=True).aggregate(at=Max("finished_at"))["at"]  # type: ignore[no-any-return]


def games_due(player_id: int) -> list[str]:
    """Those of the player's latest rated games that have no result yet, the oldest first."""
    done = set(Examination.objects.filter(player_id=player_id, is_done=True).values_list("match", flat=True))
    return [match_id for match_id in reversed(_latest_games(player_id)) if match_id not in done]


def _latest_games(player_id: int) -> list[str]:
    seats = Seat.objects.filter(user_id=player_id, match__rated=True, match__finished_at__isnull=False)
    latest = seats.exclude(match__reason__in=UNRECORDED).order_by("-match__finished_at", "-id")
    return list(latest.values_list("match", flat=True)[: suspicion.GAMES_KEPT])


def take(player_id: int, match_id: str) -> bool:
    """False if another server has the game, or the account is gone."""
    now, rows = timezone.now(), Examination.objects.filter(player_id=player_id, match_id=match_id)
    with transaction.atomic():
        if not ladder.lock_players([player_id]):
            return False
        _row, is_new = rows.get_or_create(player_id=player_id, match_id=match_id, defaults={"begun_at": now})
        return is_new or bool(
            rows.filter(is_done=False, begun_at__lte=now - RETRY_AFTER).update(begun_at=now)
        )


def store(player_id: int, match_id: str, tally: Tally, pace: Pace) -> None:
    """Flags the player if that is due. Games that are no longer among their latest are forgotten."""
    latest, own = _latest_games(player_id), Examination.objects.filter(player_id=player_id)
    with transaction.atomic():
        ladder.lock_players([player_id])
        own.filter(match_id=match_id).update(is_done=True, **tally._asdict(), **pace._asdict())
        own.exclude(match_id__in=latest).delete()
        done = own.filter(is_done=True)
        fresh = done.filter(is_flagged=False).order_by("match__finished_at")
        # Staff should get all the games at once, and not a second flag for the rest of them.
        is_last = own.count() == len(latest)
        if is_last and suspicion.is_suspect(row.points for row in fresh):
            cases.flag_player(player_id)
        if _flag_waits(player_id):
            fresh.update(is_flagged=True)


def _flag_waits(player_id: int) -> bool:
    reports = Report.objects.filter(case__about=About.PLAYER, case__subject_id=player_id)
    return reports.waiting().filter(complaint=Complaint.ENGINE).exists()
