"""Starting games."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client, Throttle
from games.engine import DEFAULT_RULESET, Draws, Position, Ruleset, Side
from games.engine.notation import read_fen, write_fen
from games.models import Kind, Match, Seat, Source, Status
from games.play import ai_health, fair_play, open_games, policy, timing
from games.play.records import show_rating
from games.play.refusals import Denied
from games.play.signals import slow_game_changed

NEW_GAMES = Throttle("create", per_browser="30/minute", per_address="300/minute;3000/hour")
BOTS_NEW_GAMES = Throttle("bot-create", per_browser="30/minute;1000/day", per_address="300/minute;5000/day")


@dataclass(frozen=True)
class Options:
    ruleset: Ruleset = DEFAULT_RULESET
    # These two are the ruleset's own, unless they are given.
    draws: Draws | None = None
    start: Position | None = None
    rated: bool = False
    time_control: str = ""
    quiet: int = 0
    # Moves that are played for the players before the game begins. Nothing takes them back.
    opening: tuple[str, ...] = ()

    @property
    def custom_fen(self) -> str:
        return write_fen(self.start, self.ruleset) if self.start and self.start != self.ruleset.start else ""


def options_of(match: Match) -> Options:
    """What the match was started with."""
    ruleset, opening = Ruleset(match.ruleset), tuple(match.move_list[: match.opening_turns])
    start = read_fen(match.start_fen, ruleset)
    return Options(
        ruleset, Draws(match.draws), start, match.rated, match.time_control, match.start_quiet, opening
    )


def draw_ballot(ruleset: str) -> tuple[str, ...]:
    return secrets.choice(Ruleset(ruleset).ballots)


def seat_for(visitor: Visitor) -> Seat:
    return Seat(user_id=visitor.user_id, guest=visitor.guest)


def _new_games(client: Client) -> Throttle:
    return BOTS_NEW_GAMES if client.is_bot else NEW_GAMES


def count_new_game(client: Client) -> None:
    if not _new_games(client).try_count(client):
        raise Denied.TOO_MANY_STARTED.error(wait=_new_games(client).wait(client))


def count_if_started(client: Client, act: Callable[[], Match], started: Callable[[Match], bool]) -> Match:
    """For an act that may start no game. It needs room for one, and uses that only if it did start one."""
    allowance = _new_games(client)
    if allowance.is_exceeded(client):
        raise Denied.TOO_MANY_STARTED.error(wait=allowance.wait(client))
    match = act()
    if started(match):
        allowance.count(client)
    return match


@transaction.atomic
def start_on_screen(visitor: Visitor, options: Options, ai_side: Side | None = None, level: int = 2) -> Match:
    """A game against the AI, or with no `ai_side` a board for two."""
    if ai_side and options.custom_fen:
        fair_play.require_not_in_play(visitor, options.custom_fen)
    seats = {side: Seat(ai_level=level) if side is ai_side else seat_for(visitor) for side in Side}
    match = create(Match(source=Source.SCREEN, status=Status.PLAYING), options, seats)
    open_games.admit(match, visitor)
    return match


def create(match: Match, options: Options, seats: Mapping[Side, Seat], played: Sequence[str] = ()) -> Match:
    """Save a new match, which has its source and status. `played` are moves that follow the opening."""
    prepare(match, options, seats, played)
    if match.rated and match.ai_side:
        ai_health.require_up()
    save_all([match])
    return match


def prepare(match: Match, options: Options, seats: Mapping[Side, Seat], played: Sequence[str] = ()) -> Match:
    """The part of `create` that writes nothing, and so needs no lock."""
    now = timezone.now()
    match.created_at, match.updated_at = now, now
    match.started_at = now if match.status == Status.PLAYING else None
    match.time_control = options.time_control
    if match.source != Source.SCREEN:
        match.kind = Kind.online(match.time_control)
    ruleset = options.ruleset
    match.ruleset, match.draws = ruleset, options.draws or ruleset.default_draws
    match.start_fen, match.start_quiet = write_fen(options.start or ruleset.start, ruleset), options.quiet
    match.moves, match.opening_turns = " ".join([*options.opening, *played]), len(options.opening)
    # Without a rematch, the players do not ask for a ballot's return game themselves.
    if options.opening and policy.Action.REMATCH in policy.supported_actions(match):
        match.number_in_pair = match.number_in_pair or 1
    game = match.replay()
    match.set_position(game.state, [str(move) for move in game.moves])
    match.seat = dict(seats)
    match.has_bot = any(seat.is_bot for seat in seats.values())

    match.assisted |= bool(options.custom_fen or options.quiet)
    match.rated = options.rated and fair_play.may_be_rated(match)
    timer = timing.of(match)
    timer.set_up()
    if match.status == Status.PLAYING:
        timer.start_game(now)
    match.deadline = timer.next_check()
    for side, seat in seats.items():
        seat.match, seat.side, seat.unfinished = match, side, True
        # Nobody can claim a game against the AI for being away.
        seat.present = match.is_online and bool(seat.ai_level)
        show_rating(seat, match)
    return match


@transaction.atomic
def save_all(prepared: Sequence[Match]) -> None:
    Match.objects.bulk_create(prepared)
    Seat.objects.bulk_create(seat for match in prepared for seat in match.seat.values())
    for match in prepared:
        if match.kind == Kind.SLOW:
            slow_game_changed.send(Match, match=match, changed={"status"})
