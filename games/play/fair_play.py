"""Puts a visitor's games to the rules in `accounts.ratings.fair_play`."""

from collections.abc import Callable

from accounts.identity.visitors import Visitor
from accounts.ratings import fair_play
from accounts.ratings.fair_play import GameInPlay, NoHelp
from games.engine.messages import gettext_noop
from games.errors import Refusal
from games.models import Kind, Match, Seat, Source, Status


class HelpRefusal(Refusal):
    """One for each `NoHelp`."""

    IN_TOURNAMENT_GAME = (
        "in_tournament_game",
        gettext_noop("You are in a tournament game, so hints and analysis are off until it ends."),
    )
    IN_RATED_GAME = (
        "in_rated_game",
        gettext_noop("Hints and analysis are off until your rated game ends, or is idle for ten minutes."),
    )
    POSITION_IN_PLAY = (
        "not_allowed",
        gettext_noop("That is the position of your online game, so the engine stays silent."),
    )


def may_be_rated(match: Match) -> bool:
    return fair_play.may_be_rated(
        has_guest=any(seat.guest for seat in match.seat.values()),
        is_assisted=match.assisted,
        is_board_for_two=match.is_board_for_two,
        is_mixed=match.is_person_against_bot,
    )


def require_no_contest(visitor: Visitor) -> None:
    _refuse(fair_play.no_help_at_all(_games_of(visitor)))


def require_not_in_play(visitor: Visitor, fen: str) -> None:
    _refuse(fair_play.no_help_with(fen, _games_of(visitor)))


def may_help_with(visitor: Visitor) -> Callable[[str], bool]:
    """Asks the same as `require_not_in_play`, of any number of FENs for one query."""
    games = _games_of(visitor)
    return lambda fen: not fair_play.no_help_with(fen, games)


def _refuse(reason: NoHelp | None) -> None:
    if reason:
        raise HelpRefusal[reason.name].error()


def _games_of(visitor: Visitor) -> list[GameInPlay]:
    seats = Seat.objects.owned_by(visitor).filter(unfinished=True, match__status=Status.PLAYING)
    return [
        GameInPlay(
            rated=match.rated,
            in_tournament=match.source == Source.TOURNAMENT,
            slow=match.kind == Kind.SLOW,
            online=match.is_online,
            moved_at=match.moved_at,
            fen=match.fen if match.moves else "",
        )
        for match in (seat.match for seat in seats.select_related("match"))
    ]
