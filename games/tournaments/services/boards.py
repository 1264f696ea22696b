"""The games of a pairing."""

from collections.abc import Sequence

from games.engine import Draws, Ruleset, Side
from games.models import Match, Seat, Source, Status
from games.play import setup
from games.tournaments.models import Entry, Pairing


def prepare(pairing: Pairing, opening: tuple[str, ...], *, is_next_round: bool) -> Pairing:
    """Gives it a match, which is not yet saved. If a player is missing, it gets a result instead."""
    tournament = pairing.tournament
    missing = [
        entry is not None and (not entry.is_active or (is_next_round and entry.sits_out))
        for entry in (pairing.red, pairing.black)
    ]
    if any(missing):
        pairing.red_points, pairing.black_points = (float(not is_missing) for is_missing in missing)
        pairing.is_forfeit = True
        return pairing
    options = setup.Options(
        Ruleset(tournament.ruleset),
        Draws(tournament.draws),
        rated=tournament.rated and not pairing.ai_level,
        time_control=tournament.time_control,
        opening=opening,
    )
    seats = {side: _seat(pairing.entry_of(side), pairing.ai_level) for side in Side}
    pairing.match = setup.prepare(Match(source=Source.TOURNAMENT, status=Status.PLAYING), options, seats)
    return pairing


def second_leg(first: Pairing, opening: tuple[str, ...], *, is_next_round: bool) -> Pairing:
    second = Pairing(tournament=first.tournament, round=first.round, board=first.board, leg=2)
    second.red, second.black, second.ai_level = first.black, first.red, first.ai_level
    return prepare(second, opening, is_next_round=is_next_round)


def save_all(pairings: Sequence[Pairing]) -> None:
    setup.save_all([pairing.match for pairing in pairings if pairing.match])
    Pairing.objects.bulk_create(pairings)


def _seat(entry: Entry | None, ai_level: int | None) -> Seat:
    if entry is None:
        return Seat(ai_level=ai_level)
    return Seat(user_id=entry.user_id, guest=entry.guest, nickname=entry.nickname)
