"""Starting a round, exactly once."""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

from accounts.models import Rating
from games.engine import Side
from games.errors import RefusedError
from games.services import due_rows
from games.services.setup import draw_ballot
from games.tournaments.models import EarlyEnd, Entry, Pairing, Stage, Tournament
from games.tournaments.pairing import round_robin, swiss
from games.tournaments.pairing.round import Round
from games.tournaments.services import boards, notices, progress, store

_RETRY_AFTER = timedelta(seconds=10)


@dataclass
class _Plan:
    """A round, or the reason why there is none. Nothing of it has been saved."""

    rounds: int = 0
    pairings: list[Pairing] = field(default_factory=list)
    newly_numbered: list[Entry] = field(default_factory=list)
    end: EarlyEnd | None = None


def start_next(tournament_id: str, after_round: int | None = None) -> None:
    """Does nothing while games are unfinished, or if `after_round` is no longer the latest round."""
    seen = store.load(tournament_id)
    after_round = seen.round if after_round is None else after_round
    # Worked out before the transaction, which on SQLite holds up every move on the site.
    if not (plan := _plan(seen, after_round)):
        return
    with store.changing(tournament_id) as tournament:
        if tournament.version != seen.version:
            plan = _plan(tournament, after_round)
        if plan:
            _carry_out(plan, tournament)


def due() -> list[str]:
    return due_rows.take(Tournament.objects.order_by("next_round_at"), "next_round_at", _RETRY_AFTER)


def start_after_pause(tournament_id: str) -> None:
    """If the round needs the organiser's attention, the countdown stops and they are told."""
    tournament = store.load(tournament_id)
    try:
        if tournament.next_round_at:
            start_next(tournament_id, tournament.round)
    except RefusedError:
        with store.changing(tournament_id) as tournament:
            tournament.next_round_at = None
            notices.on_round_stopped(tournament)


def _carry_out(plan: _Plan, tournament: Tournament) -> None:
    if plan.end:
        progress.finish(tournament, plan.end)
        return
    Entry.objects.bulk_update(plan.newly_numbered, ["number"])
    boards.save_all(plan.pairings)
    tournament.entries.filter(sits_out=True).update(sits_out=False)
    tournament.status, tournament.next_round_at = Stage.PLAYING, None
    tournament.round, tournament.rounds = tournament.round + 1, plan.rounds
    progress.settle(tournament)
    notices.on_round_stopped(tournament)


def _plan(tournament: Tournament, after_round: int) -> _Plan | None:
    if tournament.round != after_round or not tournament.has_next_round or tournament.is_round_in_play():
        return None
    entries = {entry.pk: entry for entry in tournament.entries.select_related("user")}
    active = [entry for entry in entries.values() if entry.is_active]
    if len(active) < 2:
        if not tournament.has_started:
            raise RefusedError("too_few_players", "A tournament needs at least two players before it starts.")
        return _Plan(end=EarlyEnd.TOO_FEW)
    random.shuffle(active)
    plan_round = _plan_swiss if tournament.is_swiss else _plan_round_robin
    return plan_round(tournament, entries, active)


def _plan_swiss(tournament: Tournament, entries: dict[int, Entry], active: list[Entry]) -> _Plan:
    players = _seeded(tournament, [entry for entry in active if not entry.sits_out])
    paired = swiss.pair(list(players.values())) if len(players) > 1 else None
    if paired is None and len(players) < len(active):
        raise RefusedError(
            "sitting_out",
            "No round can be paired without those who sit out. Bring them back, or end the tournament.",
        )
    if paired is None:
        return _Plan(end=EarlyEnd.NO_PAIRING)
    pairings = _pairings(tournament, entries, paired)
    if paired.bye is not None and tournament.ai_level:
        last = pairings[-1]
        last.ai_level = tournament.ai_level
        if players[paired.bye].due_colour is Side.BLACK:
            last.red, last.black = None, last.red
    rounds = tournament.rounds or swiss.suggested_rounds(len(active))
    return _Plan(rounds, _with_games(tournament, pairings, bye_points=tournament.games))


def _plan_round_robin(tournament: Tournament, entries: dict[int, Entry], active: list[Entry]) -> _Plan:
    newly_numbered = [] if tournament.has_started else active
    for number, entry in enumerate(newly_numbered, 1):
        entry.number = number
    order = [pk for _, pk in sorted((entry.number, pk) for pk, entry in entries.items() if entry.number)]
    pairings = _pairings(tournament, entries, round_robin.pair(order, tournament.round + 1))
    rounds = round_robin.round_count(len(order))
    return _Plan(rounds, _with_games(tournament, pairings, bye_points=0), newly_numbered)


def _pairings(tournament: Tournament, entries: dict[int, Entry], paired: Round) -> list[Pairing]:
    """The bye comes last."""
    sides: list[tuple[Entry, Entry | None]] = [(entries[red], entries[black]) for red, black in paired.boards]
    if paired.bye is not None:
        sides.append((entries[paired.bye], None))
    return [
        Pairing(tournament=tournament, round=tournament.round + 1, board=board, red=red, black=black)
        for board, (red, black) in enumerate(sides, 1)
    ]


def _with_games(tournament: Tournament, pairings: list[Pairing], bye_points: float) -> list[Pairing]:
    opening = draw_ballot() if tournament.has_ballots else ()
    unplayed_second_legs = []
    for pairing in pairings:
        if pairing.is_bye:
            pairing.red_points, pairing.black_points = bye_points, 0
        elif boards.prepare(pairing, opening, is_next_round=True).is_decided and tournament.games == 2:
            second = boards.second_leg(pairing, tournament)
            unplayed_second_legs.append(boards.prepare(second, opening, is_next_round=True))
    return pairings + unplayed_second_legs


def _seeded(tournament: Tournament, entries: list[Entry]) -> dict[int, swiss.Player]:
    """By rating. Those without one come last, in the order given."""
    points: dict[int, float] = defaultdict(float)
    colours: dict[int, list[Side]] = defaultdict(list)
    opponents: dict[int, set[int | None]] = defaultdict(set)
    columns = ("red_id", "black_id", "red_points", "black_points", "match_id")
    for red, black, red_points, black_points, match_id in tournament.pairings.values_list(*columns):
        for side, own, other, won in (
            (Side.RED, red, black, red_points),
            (Side.BLACK, black, red, black_points),
        ):
            points[own] += won or 0
            opponents[own].add(other)
            if match_id:
                colours[own].append(side)
    stored = Rating.objects.filter(ruleset=tournament.ruleset, user__in=tournament.entries.values("user"))
    ratings: dict[int | None, float] = dict(stored.values_list("user_id", "rating"))
    return {
        entry.pk: swiss.Player(
            entry.pk,
            points[entry.pk],
            tuple(colours[entry.pk]),
            frozenset(filter(None, opponents[entry.pk])),
            # A game against the AI takes the place of a bye.
            had_bye=None in opponents[entry.pk],
        )
        for entry in sorted(entries, key=lambda entry: -ratings.get(entry.user_id, 0))
    }
