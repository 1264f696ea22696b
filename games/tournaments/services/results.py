"""A game's result, from the board or from the organiser."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from accounts.identity.visitors import Visitor
from games.engine import Outcome, Reason, Side
from games.models import RULINGS, UNRECORDED, Match, Status
from games.play import playing, setup, timing
from games.play import store as matches
from games.tournaments import ranking
from games.tournaments.models import Entry, Pairing, Participation
from games.tournaments.refusals import TournamentRefusal as Refusal
from games.tournaments.services import boards, progress, store

MOST_FORFEITS = 2

# Who acts, when no organiser does.
_SERVER = Visitor()


def record(match: Match) -> None:
    """Inside the transaction that ends the match, so no crash can fall between the two."""
    assert match.outcome
    tournament_id = Pairing.objects.values_list("tournament_id", flat=True).get(match=match)
    with store.changing(tournament_id) as tournament:
        pairing = tournament.pairings.select_related("red__user", "black__user").get(match=match)
        absent = _absentees(match)
        pairing.red_absent, pairing.black_absent = Side.RED in absent, Side.BLACK in absent
        _save_result(pairing, match.outcome, by_hand=_was_ended_by_hand(match))
        if pairing.leg < tournament.games:
            opening = setup.options_of(match).opening
            boards.save_all([boards.second_leg(pairing, opening, is_next_round=False)])
        progress.settle(tournament, tell_organiser=True)


@transaction.atomic
def set_by_hand(pairing: Pairing, ruling: str, by: Visitor) -> None:
    """Ends the game if it is in play. No rating changes, and the rounds paired since then stand."""
    outcome, match = RULINGS[ruling], None
    if pairing.match_id:
        matches.lock(pairing.match_id)
        match = impose(pairing.match_id, outcome, by)
    with store.changing(pairing.tournament_id) as tournament:
        pairing = tournament.pairings.select_related("red", "black").get(pk=pairing.pk)
        before, wanted = (pairing.red_points or 0, pairing.black_points or 0), _points(outcome)
        if wanted == before:
            return
        ended_with = _points(match.outcome) if match and match.outcome else before
        if tournament.rated:
            _require_no_gain(pairing, by, ended_with, wanted)
        if match:
            playing.correct(match, "" if wanted == ended_with else ruling)
        _save_result(pairing, outcome, by_hand=not match or wanted != ended_with or _was_ended_by_hand(match))
        if tournament.is_finished:
            ranking.store(tournament)


def impose(match_id: str, outcome: Outcome, by: Visitor = _SERVER) -> Match:
    match = matches.load(match_id)
    # It would be a way to keep a loss off one's rating, and out of the standings.
    is_own = match.status == Status.PLAYING and match.sides_of(by)
    if is_own and Pairing.objects.filter(match=match, tournament__rated=True).exists():
        raise Refusal.OWN_GAME.error()
    return playing.impose(match, outcome)


def lose_game_in_play(entry: Entry, reason: Reason, by: Visitor = _SERVER) -> None:
    """Call after `store.changing_entry`, in one transaction with it."""
    for pairing in entry.pairings().filter(red_points=None):
        assert pairing.match_id
        impose(pairing.match_id, Outcome(pairing.side_of(entry).opponent, reason), by)


def no_shows(match: Match) -> set[Side]:
    """Whoever is at the board still has time for their first move."""
    return {side for side in timing.of(match).absentees() if not match.seat[side].present}


def _was_ended_by_hand(match: Match) -> bool:
    """A game that neither player came to is aborted too, but by its time limit."""
    return match.reason in (Reason.ADJUDICATED, Reason.ABORTED) and not match.missed_limit


def _absentees(match: Match) -> set[Side]:
    if match.reason == Reason.FORFEIT:
        return {Side(match.winner).opponent}
    if match.reason not in UNRECORDED:
        return set()
    return no_shows(match) if _was_ended_by_hand(match) else timing.of(match).absentees()


def _require_no_gain(pairing: Pairing, by: Visitor, fair: Sequence[float], wanted: Sequence[float]) -> None:
    """An organiser may give up points in their own game, but not take any from the opponent."""
    for side, had, gets in zip(Side, fair, wanted, strict=True):
        own, other = pairing.entry_of(side), pairing.entry_of(side.opponent)
        if (own and own.owner == by and gets > had) or (other and other.owner == by and gets < had):
            raise Refusal.OWN_RESULT.error()


def _save_result(pairing: Pairing, outcome: Outcome, *, by_hand: bool) -> None:
    """It is a forfeit if someone who did not turn up scores nothing, however the game ended."""
    pairing.red_points, pairing.black_points = _points(outcome)
    absent = {Side.RED: pairing.red_absent, Side.BLACK: pairing.black_absent}
    pairing.is_forfeit = any(absent[side] and not pairing.points_of(side) for side in Side)
    pairing.set_by_hand = by_hand
    pairing.save()
    for side in Side:
        if absent[side] and (entry := pairing.entry_of(side)):
            _count_forfeits(entry)


def _count_forfeits(entry: Entry) -> None:
    missed = Q(red=entry, red_absent=True, red_points=0) | Q(black=entry, black_absent=True, black_points=0)
    entry.forfeits = Pairing.objects.filter(missed).count()
    if entry.status in (Participation.ACTIVE, Participation.DROPPED):
        entry.status = Participation.DROPPED if entry.forfeits >= MOST_FORFEITS else Participation.ACTIVE
    entry.save(update_fields=["forfeits", "status"])


def _points(outcome: Outcome) -> tuple[float, float]:
    if outcome.winner:
        return float(outcome.winner is Side.RED), float(outcome.winner is Side.BLACK)
    return (0, 0) if outcome.reason is Reason.ABORTED else (0.5, 0.5)
