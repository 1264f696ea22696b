"""A game's result, from the board or from the organiser."""

from django.db import transaction

from accounts.visitors import Visitor
from games import commands
from games.engine import Outcome, Reason, Side
from games.errors import RefusedError
from games.models import UNRECORDED, Match, Status
from games.services import setup
from games.services import store as matches
from games.tournaments.models import Entry, Pairing, Participation
from games.tournaments.services import boards, notices, progress, store

MOST_FORFEITS = 2
# What the organiser can set, by the form's value.
BY_HAND = {
    "red": Outcome(Side.RED, Reason.ADJUDICATED),
    "black": Outcome(Side.BLACK, Reason.ADJUDICATED),
    "draw": Outcome(None, Reason.ADJUDICATED),
    "void": Outcome(None, Reason.ABORTED),
}


def record(match: Match) -> None:
    """Inside the transaction that ends the match, so no crash can fall between the two."""
    assert match.outcome
    tournament_id = Pairing.objects.values_list("tournament_id", flat=True).get(match=match)
    with store.changing(tournament_id) as tournament:
        pairing = tournament.pairings.select_related("red__user", "black__user").get(match=match)
        pairing.red_points, pairing.black_points = _points(match.outcome)
        pairing.set_by_hand = _was_ended_by_hand(match)
        pairing.is_forfeit = match.reason in UNRECORDED and not pairing.set_by_hand
        pairing.save()
        for side in Side:
            if pairing.is_forfeit and side != match.winner and (absent := pairing.entry_of(side)):
                _count_forfeit(absent)
        if pairing.leg < tournament.games:
            second = boards.second_leg(pairing, tournament)
            boards.save_all([boards.prepare(second, setup.options_of(match).opening, is_next_round=False)])
        progress.settle(tournament)
        notices.on_round_stopped(tournament)


@transaction.atomic
def set_by_hand(pairing: Pairing, outcome: Outcome, by: Visitor) -> None:
    """Ends the game if it is in play. No rating changes, and the rounds paired since then stand."""
    match = impose(pairing.match_id, outcome, by) if pairing.match_id else None
    played = match.outcome if match and not _was_ended_by_hand(match) else None
    red, black = _points(outcome)
    with store.changing(pairing.tournament_id) as tournament:
        differs = played is None or _points(played) != (red, black)
        Pairing.objects.filter(pk=pairing.pk).update(red_points=red, black_points=black, set_by_hand=differs)
        if tournament.is_finished:
            progress.store_ranks(tournament)


def impose(match_id: str, outcome: Outcome, by: Visitor = commands.SERVER) -> Match:
    match = matches.load(match_id)
    # It would be a way to keep a loss off one's rating.
    if match.status == Status.PLAYING and match.rated and match.sides_of(by):
        raise RefusedError(
            "own_game", "You cannot end your own rated game by hand. Finish it on the board first."
        )
    return commands.execute(match, by, commands.Impose(outcome))


def lose_game_in_play(entry: Entry, reason: Reason, by: Visitor = commands.SERVER) -> None:
    """Call after `store.changing_entry`, in one transaction with it."""
    for pairing in entry.pairings().filter(red_points=None):
        assert pairing.match_id
        impose(pairing.match_id, Outcome(pairing.side_of(entry).opponent, reason), by)


def _was_ended_by_hand(match: Match) -> bool:
    """A game that neither player came to is aborted too, but by its time limit."""
    return match.reason in (Reason.ADJUDICATED, Reason.ABORTED) and not match.missed_limit


def _count_forfeit(entry: Entry) -> None:
    entry.forfeits += 1
    if entry.forfeits >= MOST_FORFEITS and entry.is_active:
        entry.status = Participation.DROPPED
    entry.save(update_fields=["forfeits", "status"])


def _points(outcome: Outcome) -> tuple[float, float]:
    if outcome.winner:
        return float(outcome.winner is Side.RED), float(outcome.winner is Side.BLACK)
    return (0, 0) if outcome.reason is Reason.ABORTED else (0.5, 0.5)
