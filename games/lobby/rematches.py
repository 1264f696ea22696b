"""The next game of a series, with colours swapped."""

from dataclasses import replace

from accounts.identity.visitors import Visitor
from games.engine import Reason
from games.lobby import next_games
from games.models import Match, Status
from games.play import setup
from games.play.policy import Action
from games.play.store import retry_on_conflict


@retry_on_conflict
def offer(match: Match, visitor: Visitor) -> Match:
    return next_games.offer(match, visitor, Action.REMATCH, _next_game)


def _next_game(match: Match) -> Match:
    """A ballot is played twice, and then another is drawn. An aborted game is not one of the two."""
    options, was_played = setup.options_of(match.continues or match), match.reason != Reason.ABORTED
    following = Match(source=match.source, status=Status.PLAYING, number_in_series=match.number_in_series + 1)
    repeats_return_game = match.number_in_pair == 2 and not was_played
    if repeats_return_game or (match.number_in_pair == 1 and was_played):
        following.number_in_pair = 2
    elif options.opening:
        options = replace(options, opening=setup.draw_ballot(match.ruleset))
    if repeats_return_game:
        following.number_in_series = match.number_in_series
    seats = {
        side if repeats_return_game else side.opponent: seat.for_next_game(
            match.points(side), match.pair_points(side) if following.number_in_pair == 2 else 0
        )
        for side, seat in match.seat.items()
    }
    return setup.create(following, options, seats)
