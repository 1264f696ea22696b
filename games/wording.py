"""A match's terms and result in words, for pages and mail."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import labelled
from games import players
from games.engine import Draws, Outcome, Reason, Ruleset, Side, State, messages
from games.engine.clock import Days, read_time_control
from games.engine.messages import SideName, ngettext_noop
from games.models import RULINGS, Match, Source
from games.nouns import Noun

_LIMITS = {
    Reason.LONE_KING: ngettext_noop(
        "A lone king held out for {count} move.", "A lone king held out for {count} moves."
    ),
    Reason.LONG_DIAGONAL: ngettext_noop(
        "A lone king held the long diagonal for {count} move.",
        "A lone king held the long diagonal for {count} moves.",
    ),
    Reason.SAME_MATERIAL: ngettext_noop(
        "{count} move each with no capture and no crowning.",
        "{count} moves each with no capture and no crowning.",
    ),
    Reason.NO_PROGRESS: ngettext_noop(
        "{count} move each with no capture and no man moved.",
        "{count} moves each with no capture and no man moved.",
    ),
}


def time_left(left: timedelta) -> str:
    """Like "2 days 4 hours". It is rounded down, so that it never promises too much."""
    minutes = max(0, left // timedelta(minutes=1))
    days, hours, minutes = minutes // 1440, minutes // 60 % 24, minutes % 60
    parts = [
        days and ngettext("{count} day", "{count} days", days).format(count=days),
        hours and ngettext("{count} hour", "{count} hours", hours).format(count=hours),
        minutes and not days and ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes),
    ]
    return " ".join(part for part in parts if part) or _("under a minute")


def clock(time_control: str, *, short: bool = False) -> str:
    if not time_control:
        return _("No clock")
    match read_time_control(time_control):
        case Days(days) if short:
            return time_left(timedelta(days=days))
        case Days(days):
            return ngettext("{count} day a move", "{count} days a move", days).format(count=days)
    return time_control.replace(".", get_format("DECIMAL_SEPARATOR"))


def draw_rule_name(draws: str) -> str:
    return (
        pgettext("draw rule", "Standard") if draws == Draws.STANDARD else pgettext("draw rule", "Tournament")
    )


def ruleset_name(ruleset: str) -> str:
    return Noun(_(Ruleset(ruleset).label))


def ruleset_title(ruleset: str) -> str:
    return Noun(messages.language.title(Ruleset(ruleset)))


def ruleset_names(rulesets: Iterable[str], conjunction: str) -> str:
    return Noun(messages.language.join([ruleset_name(ruleset) for ruleset in rulesets], conjunction))


def terms(match: Match) -> str:
    words = (
        _("Tournament") if match.source == Source.TOURNAMENT else "",
        ruleset_title(match.ruleset),
        clock(match.time_control) if match.is_online or match.time_control else "",
        _("Ballot") if match.opening_turns else "",
        _("Rated") if match.rated else _("Casual"),
    )
    return " · ".join(filter(None, words))


def ai_name(level: int) -> str:
    return _("{ai}, level {level}").format(ai=settings.AI_NAME, level=level)


def name(match: Match, side: Side) -> str:
    if level := match.seat[side].ai_level:
        return ai_name(level)
    described = players.describe(match, side)
    return labelled(str(described["name"]), is_bot=described.get("bot", False))


def player(match: Match, side: Side) -> str:
    """For the middle of a sentence."""
    described = players.describe(match, side)
    unnamed = {"guest": _("a guest"), "nobody": _("an anonymous player")}
    if nickname := described.get("nickname"):
        return labelled(nickname, is_bot=described.get("bot", False))
    return unnamed.get(described["kind"]) or name(match, side)


def result(match: Match, side: Side) -> tuple[str, str]:
    """A headline and a detail, for the player of that side. They name no colour."""
    outcome = RULINGS.get(match.correction, match.outcome)
    assert outcome
    if match.challenged and match.declined:
        return _("Your challenge to {name} was declined").format(name=match.challenged), ""
    if match.challenged:
        return _("Your challenge to {name} has expired").format(name=match.challenged), ""
    if outcome.reason is Reason.ABORTED:
        headline = _("Your game against {opponent} was aborted")
    elif outcome.winner is None:
        headline = _("You drew against {opponent}")
    elif outcome.winner is side:
        headline = _("You won against {opponent}")
    else:
        headline = _("You lost against {opponent}")
    return headline.format(opponent=player(match, side.opponent)), _detail(match, side, outcome)


def _detail(match: Match, side: Side, outcome: Outcome) -> str:
    if match.correction:
        return _("The organiser changed the result.")
    if match.is_offered_next_game(side):
        return _("They ask for another game.")
    if match.declined_offer_of(side):
        return _("They declined another game.")
    if outcome.reason is Reason.ADJUDICATED:
        return _("The organiser ended the game.")
    if match.was_ended_by_ban:
        return _("Staff banned one of the players.")
    if match.missed_limit and match.state.turn is side:
        return _("Your time for a move ran out.")
    if match.missed_limit:
        return _("Their time for a move ran out.")
    if outcome.reason in _LIMITS:
        return _limit_reached(match.state)
    return _("They resigned.") if outcome == Outcome(side, Reason.RESIGNED) else ""


def _limit_reached(state: State) -> str:
    """Empty unless the game was drawn by a limit on its moves."""
    if not (state.outcome and state.countdown and (words := _LIMITS.get(state.outcome.reason))):
        return ""
    moves = state.countdown.limit // 2
    return ngettext(*words, moves).format(count=moves)


def summary(match: Match, side: str) -> str:
    """A finished game in a few words, for a list. At a board for two, it names the winner's colour."""
    if not match.is_board_for_two:
        headline = result(match, Side(side))[0]
        return _("{result} (corrected)").format(result=headline) if match.correction else headline
    if match.winner:
        winner = SideName(match.state.ruleset, Side(match.winner))
        return _("Two players, one screen: {side} won").format(side=winner)
    if match.reason == Reason.ABORTED:
        return _("Two players, one screen: aborted")
    return _("Two players, one screen: a draw")
