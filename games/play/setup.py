"""Starting games."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client, Throttle
from games.engine import Draws, Position, Ruleset, Side, openings
from games.engine.board import START
from games.engine.clock import Days, TimeControl, read_time_control
from games.engine.notation import read_fen, write_fen
from games.models import Kind, Match, Seat, Source, Status
from games.play import ai_health, open_games, policy, timing
from games.play.records import require_not_in_play, show_rating
from games.play.refusals import Denied
from games.play.signals import slow_game_changed

NEW_GAMES = Throttle("create", per_browser="30/minute", per_address="300/minute;3000/hour")


@dataclass(frozen=True)
class Options:
    ruleset: Ruleset = Ruleset.AMERICAN
    draws: Draws = Draws.STANDARD
    start: Position = START
    rated: bool = False
    time_control: TimeControl | Days | None = None
    quiet: int = 0
    # Moves that are played for the players before the game begins. Nothing takes them back.
    opening: tuple[str, ...] = ()


def options_of(match: Match) -> Options:
    """What the match was started with."""
    return Options(
        Ruleset(match.ruleset),
        Draws(match.draws),
        read_fen(match.start_fen),
        match.rated,
        read_time_control(match.time_control) if match.time_control else None,
        match.start_quiet,
        tuple(match.move_list[: match.opening_turns]),
    )


def draw_ballot() -> tuple[str, ...]:
    return secrets.choice(openings.BALLOTS)


def seat_for(visitor: Visitor) -> Seat:
    return Seat(user_id=visitor.user_id, guest=visitor.guest)


def require_game_allowance(client: Client) -> None:
    if NEW_GAMES.is_exceeded(client):
        raise Denied.TOO_MANY_STARTED.error(wait=NEW_GAMES.wait(client))


def count_new_game(client: Client) -> None:
    if not NEW_GAMES.try_count(client):
        raise Denied.TOO_MANY_STARTED.error(wait=NEW_GAMES.wait(client))


@transaction.atomic
def start_on_screen(visitor: Visitor, options: Options, ai_side: Side | None = None, level: int = 2) -> Match:
    """A game against the AI, or with no `ai_side` a board for two."""
    if ai_side and options.start != START:
        require_not_in_play(visitor, write_fen(options.start))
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
    if match.source != Source.SCREEN:
        match.time_control = str(options.time_control or "")
        match.kind = Kind.online(match.time_control)
    match.ruleset, match.draws = options.ruleset, options.draws
    match.start_fen, match.start_quiet = write_fen(options.start), options.quiet
    match.moves, match.opening_turns = " ".join([*options.opening, *played]), len(options.opening)
    if options.opening and policy.has_return_games(match):
        match.number_in_pair = match.number_in_pair or 1
    game = match.replay()
    match.set_position(game.state, [str(move) for move in game.moves])
    match.seat = dict(seats)

    match.assisted |= options.start != START or options.quiet > 0
    has_guest = any(seat.guest for seat in seats.values())
    match.rated = options.rated and not (has_guest or match.assisted or match.is_board_for_two)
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
