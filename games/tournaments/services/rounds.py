"""Starting a round, exactly once."""

import random
from datetime import timedelta
from typing import NamedTuple

from accounts.models import Rating
from games.engine import Side
from games.errors import RefusedError
from games.play.setup import draw_ballot
from games.tournaments import policy, ranking
from games.tournaments.models import EarlyEnd, Entry, Pairing, Stage, Tournament
from games.tournaments.pairing import Round, round_robin, swiss
from games.tournaments.refusals import TournamentRefusal as Refusal
from games.tournaments.services import boards, progress, store
from games.upkeep import due_rows

_RETRY_AFTER = timedelta(seconds=10)
# By whether anyone sits out, and whether the round has a bye.
_REPEATS = {
    (False, False): Refusal.REPEAT,
    (False, True): Refusal.REPEAT_OR_BYE,
    (True, False): Refusal.REPEAT_OF_REST,
    (True, True): Refusal.REPEAT_OR_BYE_OF_REST,
}


class NoRoundError(RefusedError):
    """The organiser must choose what happens next."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__("no_round", reason())
        self.can_be_forced = reason is not Refusal.TOO_FEW_LEFT
        self.needs_repeat = reason in _REPEATS.values()


class _Plan(NamedTuple):
    """A round, of which nothing has been saved."""

    players: list[Entry]
    pairings: list[Pairing]


def start_next(tournament_id: str, after_round: int | None = None, *, force: bool = False) -> None:
    """Does nothing while games are unfinished, or if `after_round` is no longer the latest round.

    With `force`, a Swiss that has no legal round repeats a pairing or a bye.
    """
    seen = store.load(tournament_id)
    after_round = seen.round if after_round is None else after_round
    # Worked out before the transaction, which on SQLite holds up every move on the site.
    if not (plan := _plan(seen, after_round, force)):
        return
    with store.changing(tournament_id) as tournament:
        if tournament.version != seen.version:
            plan = _plan(tournament, after_round, force)
        if not plan:
            return
        if not (tournament.has_started or tournament.is_swiss):
            Entry.objects.bulk_update(plan.players, ["number"])
        boards.save_all(plan.pairings)
        tournament.entries.filter(sits_out=True).update(sits_out=False)
        tournament.rounds = tournament.rounds_for(len(plan.players))
        tournament.status, tournament.round, tournament.next_round_at = Stage.PLAYING, after_round + 1, None
        progress.settle(tournament, tell_organiser=True)


def obstacle(tournament: Tournament) -> NoRoundError | None:
    """What `start_next` would raise."""
    try:
        _plan(tournament, tournament.round, force=False)
    except NoRoundError as error:
        return error
    return None


def due() -> list[str]:
    return due_rows.take(Tournament.objects.order_by("next_round_at"), "next_round_at", _RETRY_AFTER)


def start_after_pause(tournament_id: str) -> None:
    """It never waits for the organiser, who may have gone."""
    tournament = store.load(tournament_id)
    try:
        if tournament.next_round_at:
            start_next(tournament_id, tournament.round, force=True)
    except NoRoundError:
        progress.end_early(tournament_id, EarlyEnd.TOO_FEW)


def seeded(tournament: Tournament, entries: list[Entry]) -> dict[int, swiss.Player]:
    """By rating. Those without one come last, in the order given."""
    results = ranking.results_of(tournament)
    stored = Rating.objects.filter(ruleset=tournament.ruleset, user__in=tournament.entries.values("user"))
    ratings: dict[int | None, float] = dict(stored.values_list("user_id", "rating"))
    by_rating = sorted(entries, key=lambda entry: -ratings.get(entry.user_id, 0))
    blocked = boards.blocked_among(entries)
    return {
        one.pk: swiss.Player.after(
            results[one.pk], one.pk, sits_out=one.sits_out, has_blocked=blocked[one.pk]
        )
        for one in by_rating
    }


def _plan(tournament: Tournament, after_round: int, force: bool) -> _Plan | None:
    if tournament.round != after_round or not tournament.awaits_round():
        return None
    policy.check_start(tournament)
    entries = list(tournament.entries.select_related("user"))
    active = [entry for entry in entries if entry.is_active]
    if len(active) < 2:
        raise NoRoundError(Refusal.TOO_FEW_LEFT)
    random.shuffle(active)
    if tournament.is_swiss:
        return _Plan(active, _with_games(tournament, _pair_swiss(tournament, active, force)))
    if not tournament.has_started:
        for number, entry in enumerate(active, 1):
            entry.number = number
    order = [pk for _, pk in sorted((entry.number, entry.pk) for entry in entries if entry.number)]
    pairings = _pairings(tournament, entries, round_robin.pair(order, tournament.round + 1))
    return _Plan(active, _with_games(tournament, pairings))


def _pair_swiss(tournament: Tournament, active: list[Entry], force: bool) -> list[Pairing]:
    present = sum(not entry.sits_out for entry in active)
    if present < 2 and not force:
        raise NoRoundError(Refusal.TOO_FEW_READY)
    players, rounds = seeded(tournament, active), tournament.rounds_for(len(active))
    paired = swiss.pair(list(players.values()), rounds - tournament.round, may_repeat=force)
    if paired is None:
        raise NoRoundError(_REPEATS[present < len(active), present % 2 == 1])
    pairings = _pairings(tournament, active, paired)
    if paired.bye is not None and tournament.ai_level:
        last = pairings[-1]
        last.ai_level = tournament.ai_level
        if players[paired.bye].due_colour is Side.BLACK:
            last.red, last.black = None, last.red
    return pairings


def _pairings(tournament: Tournament, entries: list[Entry], paired: Round) -> list[Pairing]:
    """The bye comes last."""
    by_id = {entry.pk: entry for entry in entries}
    sides: list[tuple[Entry, Entry | None]] = [(by_id[red], by_id[black]) for red, black in paired.boards]
    if paired.bye is not None:
        sides.append((by_id[paired.bye], None))
    return [
        Pairing(tournament=tournament, round=tournament.round + 1, board=board, red=red, black=black)
        for board, (red, black) in enumerate(sides, 1)
    ]


def _with_games(tournament: Tournament, pairings: list[Pairing]) -> list[Pairing]:
    """A bye is worth nothing in a round robin, where everyone has one."""
    opening = draw_ballot(tournament.ruleset) if tournament.has_ballots else ()
    unplayed_second_legs = []
    blocked = boards.blocked_among([entry for one in pairings for entry in (one.red, one.black) if entry])
    for pairing in pairings:
        if pairing.is_bye:
            pairing.red_points, pairing.black_points = tournament.games if tournament.is_swiss else 0, 0
        elif (
            boards.prepare(pairing, opening, blocked, is_next_round=True).is_decided and tournament.games == 2
        ):
            unplayed_second_legs.append(boards.second_leg(pairing, opening, is_next_round=True))
    return pairings + unplayed_second_legs
