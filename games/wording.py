"""A match's terms and result in words, for pages and mail."""

from datetime import timedelta

from django.template.defaultfilters import pluralize

from games.engine import Outcome, Reason, Side
from games.engine.clock import Days, read_time_control
from games.models import RULINGS, Match, Source
from games.play import snapshots

_ASKS = {
    "draw": "offers a draw",
    "takeback": "asks for a takeback",
    "rematch": "asks for a rematch",
    "play_on": "asks to play on",
}
_DECLINES = {
    "draw": "declined the draw",
    "takeback": "declined the takeback",
    "rematch": "declined the rematch",
    "play_on": "declined to play on",
}


def time_left(left: timedelta) -> str:
    """Like "2 days 4 hours". It is rounded down, so that it never promises too much."""
    minutes = max(0, left // timedelta(minutes=1))
    parts = [(minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute")]
    shown = parts[:2] if minutes >= 1440 else parts[1:]
    return " ".join(_count(*part) for part in shown if part[0]) or "under a minute"


def clock(time_control: object) -> str:
    if not time_control:
        return "No clock"
    control = read_time_control(str(time_control))
    return f"{_count(control.days, 'day')} a move" if isinstance(control, Days) else str(control)


def terms(match: Match) -> str:
    words = (
        "Tournament" if match.source == Source.TOURNAMENT else "",
        match.ruleset.title(),
        clock(match.time_control) if match.is_online else "",
        "Ballot" if match.opening_turns else "",
        "Rated" if match.rated else "Casual",
    )
    return " · ".join(filter(None, words))


def name(match: Match, side: Side) -> str:
    described = snapshots.describe_player(match, side)
    level = f", level {described['level']}" if described["kind"] == "ai" else ""
    return f"{described['name']}{level}"


def player(match: Match, side: Side) -> str:
    """For the middle of a sentence."""
    described = snapshots.describe_player(match, side)
    unnamed = {"guest": "a guest", "nobody": "an anonymous player"}
    return described.get("nickname") or unnamed.get(described["kind"]) or name(match, side)


def result(match: Match, side: Side) -> tuple[str, str]:
    """A headline and a detail, for the player of that side. They name no colour."""
    outcome, opponent = RULINGS.get(match.correction, match.outcome), player(match, side.opponent)
    assert outcome
    if match.challenged:
        ending = "was declined" if match.declined else "has expired"
        return f"Your challenge to {match.challenged.username} {ending}", ""
    if outcome.reason is Reason.ABORTED:
        headline = f"Your game against {opponent} was aborted"
    else:
        verdict = {side: "won", side.opponent: "lost", None: "drew"}[outcome.winner]
        headline = f"You {verdict} against {opponent}"
    if match.correction:
        return headline, "The organiser changed the result."
    if match.is_offered_next_game(side):
        return headline, "They ask for another game."
    if match.declined_offer_of(side):
        return headline, "They declined another game."
    if outcome.reason is Reason.ADJUDICATED:
        return headline, "The organiser ended the game."
    if match.missed_limit:
        return headline, f"{'Your' if match.state.turn is side else 'Their'} time for a move ran out."
    return headline, "They resigned." if outcome == Outcome(side, Reason.RESIGNED) else ""


def offer(match: Match, side: Side) -> str:
    """What the opponent asks of this side, or has declined, like "offers a draw". Empty if nothing."""
    standing = [
        words for action, words in _ASKS.items() if getattr(match, f"{action}_offer") == side.opponent
    ]
    return " and ".join(standing) or _DECLINES.get(match.declined_offer_of(side), "")


def summary(match: Match, side: str) -> str:
    """A finished game in a few words, for a list. At a board for two, it names the winner's colour."""
    if not match.is_board_for_two:
        return result(match, Side(side))[0] + (" (corrected)" if match.correction else "")
    ending = "aborted" if match.reason == Reason.ABORTED else "a draw"
    return f"Two players, one screen: {f'{match.winner.title()} won' if match.winner else ending}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{pluralize(number)}"
