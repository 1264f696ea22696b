"""The rules of fair play, in the order in which a game meets them. The caller brings the facts."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.glicko import PROVISIONAL_DEVIATION, Glicko
from accounts.models import Rating, Result, Unrated, User, Verdict

# 1. A rated game is played by two accounts, or one and a rated AI level, from the usual start or a ballot
# drawn by lot. It has no undo and no hint. People and bots are rated apart, so never against each other.


def is_mixed(players: Iterable[object]) -> bool:
    """Whether a person meets a bot. A player without an account is a person."""
    return len({isinstance(player, User) and player.is_bot for player in players}) > 1


def may_be_rated(*, has_guest: bool, is_assisted: bool, is_board_for_two: bool, is_mixed: bool) -> bool:
    return not (has_guest or is_assisted or is_board_for_two or is_mixed)


# 2. A loss cannot be kept off the rating by not finishing the game.

MOST_OPEN_RATED_GAMES = 2
# Counted apart, or two games that last for months would be all that a player could have.
MOST_OPEN_RATED_SLOW_GAMES = 10
# For each move of a rated game that has no clock.
RATED_MOVE_LIMIT = timedelta(hours=24)


# 3. The site's own search helps nobody in a contest.

RATED_GAME_IS_LIVE = timedelta(minutes=10)


class NoHelp(Enum):
    IN_TOURNAMENT_GAME = auto()
    IN_RATED_GAME = auto()
    POSITION_IN_PLAY = auto()


@dataclass(frozen=True)
class GameInPlay:
    rated: bool
    in_tournament: bool
    slow: bool
    online: bool
    moved_at: datetime | None
    # Empty before the first move.
    fen: str


def no_help_at_all(games: Collection[GameInPlay]) -> NoHelp | None:
    """A slow game is left out, since it lasts for weeks."""
    live, lately = [game for game in games if not game.slow], timezone.now() - RATED_GAME_IS_LIVE
    if any(game.in_tournament for game in live):
        return NoHelp.IN_TOURNAMENT_GAME
    if any(game.rated and game.moved_at and game.moved_at > lately for game in live):
        return NoHelp.IN_RATED_GAME
    return None


def no_help_with(fen: str, games: Collection[GameInPlay]) -> NoHelp | None:
    """The current position of any online game, even a slow or a casual one."""
    return NoHelp.POSITION_IN_PLAY if any(game.online and game.fen == fen for game in games) else None


# 4. A game counts once, and is rated only if it was so when it was played. One that was aborted, or in
# which one player had both sides, is not recorded at all.

CASUAL = (Unrated.CASUAL, Unrated.GUEST, Unrated.BOT, Unrated.CONTINUATION)


def why_casual(*, is_rated: bool, had_guest: bool, is_mixed: bool, is_continuation: bool) -> Unrated | None:
    if is_continuation:
        return Unrated.CONTINUATION
    if is_mixed:
        return Unrated.BOT
    if had_guest:
        return Unrated.GUEST
    return None if is_rated else Unrated.CASUAL


# 5. A game that could have been arranged or rehearsed earns nothing.

GAMES_A_DAY_FOR_A_PAIR = 10
SHORT_GAME_TURNS = 10
OPENING_TURNS = 20


def opening_of(moves: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(moves[:OPENING_TURNS]).encode()).hexdigest()[:16]


def why_unfair(result: Result) -> Unrated | None:
    earlier = Result.objects.filter(user_id=result.user_id)
    if result.opponent_id:
        yesterday = result.finished_at - timedelta(days=1)
        today = earlier.filter(opponent_id=result.opponent_id, finished_at__gt=yesterday)
        if today.exclude(unrated_because__in=CASUAL).count() >= GAMES_A_DAY_FOR_A_PAIR:
            return Unrated.PAIR_LIMIT
    if result.verdict == Verdict.LOSS:
        return None
    if result.turns < SHORT_GAME_TURNS:
        return Unrated.SHORT
    # Casual games count as earlier ones too: that is where a line would be rehearsed, with undo.
    same_line = earlier.filter(ai_level=result.ai_level, opening=result.opening).exclude(verdict=Verdict.LOSS)
    return Unrated.REPEAT if result.ai_level and same_line.exists() else None


# 6. An established player gains nothing from a weak or an unknown opponent.

WEAK_OPPONENT_GAP = 400


def why_unearned(before: Glicko, after: Glicko, opponent: Glicko) -> Unrated | None:
    """A provisional rating has yet to find its level, so only its ceiling holds it."""
    if before.provisional or after.rating <= before.rating:
        return None
    if before.rating - opponent.rating > WEAK_OPPONENT_GAP:
        return Unrated.WEAK
    return Unrated.PROVISIONAL if opponent.provisional else None


# 7. A result between two accounts can be arranged, and one against the AI cannot. So each rating remembers
# the strength that its player has *proven*: by their games against the AI alone, or by beating an established
# player, who passes on no more than they have proven themselves. No ring of accounts can raise that figure.


def proven_by(against_ai: Glicko) -> float:
    """A short record may be a lucky one, so it proves less."""
    return against_ai.rating - against_ai.deviation / 2


def proven_by_beating(opponent: Rating, now: datetime) -> float | None:
    if opponent.proven is None or opponent.at(now).provisional or not opponent.user.on_ladder:
        return None
    return min(opponent.proven, opponent.rating)


# 8. Games against people lift a rating only to its ceiling, a little above what is proven.

MARGIN = 100
# Above a newcomer's first win against another, so that their ratings move with nothing proven.
PROVISIONAL_CEILING = 1680
# A gain that would pass the ceiling covers this share of the way to it, so that the next win counts too.
_APPROACH = 0.25


def ceiling(player: Glicko, proven: float | None) -> float:
    if proven is None:
        return PROVISIONAL_CEILING
    return max(proven + MARGIN, PROVISIONAL_CEILING) if player.provisional else proven + MARGIN


def limit_gain(before: Glicko, after: Glicko, proven: float | None) -> Glicko:
    """A rating that is above its ceiling already stays where it is."""
    room = max(0, ceiling(before, proven) - before.rating)
    if after.rating - before.rating <= room:
        return after
    return replace(after, rating=before.rating + _APPROACH * room)


# 9. A rating becomes established only once it is proven.


def hold_provisional(before: Glicko, after: Glicko, proven: float | None) -> Glicko:
    if not before.provisional or (proven is not None and after.rating <= proven + MARGIN):
        return after
    return replace(after, deviation=max(after.deviation, PROVISIONAL_DEVIATION))


# 10. In a rated tournament, the organiser cannot end their own game by hand, change its result in their
# favour, or remove a player who is ahead of them. That needs the standings, so the tournament checks it.


_WORDS = {
    Unrated.CASUAL: _("This was a casual game."),
    Unrated.GUEST: _("A guest played in this game."),
    Unrated.BOT: _("A game between a person and a bot is never rated."),
    Unrated.CONTINUATION: _("This game had already ended once, and only that result counts."),
    Unrated.SELF: _("Both sides were played by one account."),
    Unrated.SHORT: _("The game ended in under {short} moves, counting both sides."),
    Unrated.PAIR_LIMIT: _("You two have had {games} rated games in the last day."),
    Unrated.REPEAT: _("Its first {opening} moves repeat an earlier win or draw of yours at this level."),
    Unrated.WEAK: _("Your opponent is rated more than {gap} below you."),
    Unrated.PROVISIONAL: _("Your opponent’s rating is still provisional."),
    Unrated.CEILING: _("To go higher, play the AI or beat a higher established player."),
}


def explain(unrated_because: str) -> str:
    """The sentence for a stored code, in the active language. Its arguments are the rules' figures."""
    return _WORDS[Unrated(unrated_because)].format(
        short=SHORT_GAME_TURNS, games=GAMES_A_DAY_FOR_A_PAIR, opening=OPENING_TURNS, gap=WEAK_OPPONENT_GAP
    )
