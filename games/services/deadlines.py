"""What the server does to a match unasked."""

from django.utils import timezone

from games import snapshots
from games.engine import Outcome, Reason
from games.models import Match
from games.services.finish import finish
from games.services.store import on_latest
from games.snapshots import Snapshot

BATCH = 200


def due() -> list[str]:
    overdue = Match.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    return list(overdue.values_list("id", flat=True)[:BATCH])


@on_latest
def enforce(match: Match) -> Snapshot:
    """An overdue AI is left to play its turn: it never forfeits."""
    if match.deadline and match.deadline <= timezone.now() and not match.awaits_ai:
        walked_away = Outcome(match.state.turn.opponent, Reason.ABANDONED)
        finish(match, walked_away if match.both_have_moved else Outcome(None, Reason.ABORTED))
    return snapshots.take(match)
