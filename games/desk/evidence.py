"""What a case's page shows about its subject. Each query is held to a few rows of that subject's own."""

from typing import Any

from accounts.models import Block, User
from games import wording
from games.desk.signs import evidence as signs
from games.engine import Side
from games.models import Match
from games.study.models import Collection
from games.tournaments.models import Pairing, Tournament

_SHOWN = 10


def of(subject: Any) -> dict[str, Any]:
    match subject:
        case User():
            return _of_player(subject)
        case Match():
            pairing = Pairing.objects.filter(match=subject).select_related("tournament").first()
            players = [(wording.name(subject, side), subject.seat[side]) for side in Side]
            return {"players": players, "tournament": pairing and pairing.tournament}
        case Tournament():
            return {"entries": subject.entries.select_related("user").order_by("-joined_at")}
        case Collection():
            return {"games": subject.games.defer("notes", "moves").order_by("number")[:_SHOWN]}
    return {}


def _of_player(player: User) -> dict[str, Any]:
    return {
        "ratings": player.ratings.order_by("ruleset"),
        "results": player.results.counted()
        .select_related("opponent")
        .order_by("-finished_at", "-id")[:_SHOWN],
        "signs": signs.of(player.pk),
        "blocked_by": Block.objects.filter(blocked=player).count(),
        "tournaments": Tournament.objects.filter(organiser=player).order_by("-created_at")[:_SHOWN],
        "collections": Collection.objects.filter(user=player).order_by("-changed_at")[:_SHOWN],
    }
