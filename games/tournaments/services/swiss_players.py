"""What the Swiss pairing needs to know of each entry."""

from collections import defaultdict

from accounts.models import Rating
from games.engine import Side
from games.tournaments.models import Entry, Tournament
from games.tournaments.pairing.swiss import BYE, Player


def seeded(tournament: Tournament, entries: list[Entry]) -> dict[int, Player]:
    """By rating. Those without one come last, in the order given."""
    points: dict[int, float] = defaultdict(float)
    colours: dict[int, list[Side]] = defaultdict(list)
    opponents: dict[int, dict[int, int]] = defaultdict(dict)
    won_by_forfeit = set()
    columns = ("round", "red_id", "black_id", "red_points", "black_points", "match_id", "is_forfeit")
    for game in tournament.pairings.values_list(*columns, named=True):
        for side, own, other, won in (
            (Side.RED, game.red_id, game.black_id, game.red_points),
            (Side.BLACK, game.black_id, game.red_id, game.black_points),
        ):
            points[own] += won or 0
            # A game against the AI takes the place of a bye.
            opponents[own][game.round] = other or BYE
            if game.match_id:
                colours[own].append(side)
            if game.is_forfeit and won:
                won_by_forfeit.add(own)
    stored = Rating.objects.filter(ruleset=tournament.ruleset, user__in=tournament.entries.values("user"))
    ratings: dict[int | None, float] = dict(stored.values_list("user_id", "rating"))
    return {
        entry.pk: Player(
            entry.pk,
            points[entry.pk],
            tuple(colours[entry.pk]),
            tuple(opponents[entry.pk].values()),
            entry.pk in won_by_forfeit,
            entry.sits_out,
        )
        for entry in sorted(entries, key=lambda entry: -ratings.get(entry.user_id, 0))
    }
