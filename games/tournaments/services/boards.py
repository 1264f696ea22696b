"""The games of a pairing."""

from collections.abc import Mapping, Sequence, Set

from accounts.blocking import blocks
from games.engine import Draws, Ruleset, Side
from games.models import Match, Seat, Source, Status
from games.news import notices
from games.play import setup
from games.tournaments.models import Entry, Pairing

# By the id of each entry, the ids of those that its player has blocked.
Blocked = Mapping[int, Set[int]]


def blocked_among(entries: Sequence[Entry]) -> Blocked:
    ids = {entry.owner: entry.pk for entry in entries}
    found: dict[int, set[int]] = {entry.pk: set() for entry in entries}
    for maker, other in blocks.among(ids):
        found[ids[maker]].add(ids[other])
    return found


def prepare(pairing: Pairing, opening: tuple[str, ...], blocked: Blocked, *, is_next_round: bool) -> Pairing:
    """Gives it a match, which is not yet saved. If a player is missing, it gets a result instead.

    Whoever has blocked their opponent counts as missing.
    """
    tournament = pairing.tournament
    missing = [
        entry is not None and (not entry.is_active or (is_next_round and entry.sits_out))
        for entry in (pairing.red, pairing.black)
    ]
    if (red := pairing.red) and (black := pairing.black) and not any(missing):
        missing = [black.pk in blocked[red.pk], red.pk in blocked[black.pk]]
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
    blocked = blocked_among([entry for entry in (second.red, second.black) if entry])
    return prepare(second, opening, blocked, is_next_round=is_next_round)


def save_all(pairings: Sequence[Pairing]) -> None:
    matches = [pairing.match for pairing in pairings if pairing.match]
    setup.save_all(matches)
    notices.on_start(matches)
    Pairing.objects.bulk_create(pairings)


def _seat(entry: Entry | None, ai_level: int | None) -> Seat:
    if entry is None:
        return Seat(ai_level=ai_level)
    return Seat(user_id=entry.user_id, guest=entry.guest, nickname=entry.nickname)
