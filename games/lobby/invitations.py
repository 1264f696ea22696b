"""Inviting a friend by a six-digit code."""

from django.db import transaction
from django.utils import timezone

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client
from accounts.models import User
from games.engine import Side
from games.lobby import codes
from games.lobby.refusals import CodeRefusal
from games.models import Invitation, Kind, Match, Seat, Source, Status
from games.news import notices
from games.play import open_games, records, setup, timing
from games.play.store import commit, load, retry_on_conflict


@transaction.atomic
def invite(visitor: Visitor, options: setup.Options, side: Side, challenged: User | None = None) -> Match:
    seats = {side: setup.seat_for(visitor), side.opponent: Seat()}
    match = setup.create(
        Match(source=Source.INVITATION, status=Status.WAITING, challenged=challenged), options, seats
    )
    open_games.admit(match, visitor)
    expires_at = match.created_at + timing.of(match).invitation_life
    codes.draw(lambda code: Invitation.objects.create(match=match, code=code, expires_at=expires_at))
    return match


def find(code: str) -> Match:
    """The match of the open invitation with this code, or else of the latest one."""
    invitations = Invitation.objects.filter(code=code).order_by("-is_open", "-expires_at")
    match_id = invitations.values_list("match_id", flat=True).first()
    if match_id is None:
        raise CodeRefusal.WRONG.error()
    return load(match_id)


def free_side(match: Match, visitor: Visitor) -> Side:
    """The side that this visitor would get by joining."""
    invitation = match.invitation
    if invitation.was_used:
        raise CodeRefusal.USED.error()
    if invitation.expires_at <= timezone.now():
        raise (CodeRefusal.SLOW_EXPIRED if match.kind == Kind.SLOW else CodeRefusal.EXPIRED).error()
    if match.status != Status.WAITING:
        raise CodeRefusal.CANCELLED.error()
    if match.sides_of(visitor):
        raise CodeRefusal.OWN.error()
    if match.challenged_id not in (None, visitor.user_id):
        raise CodeRefusal.FOR_ANOTHER.error()
    host = match.seat[match.challenger_side].owner
    if blocks.has_blocked(visitor, host):
        raise CodeRefusal.BLOCKED.error()
    if blocks.has_blocked(host, visitor):
        raise CodeRefusal.CANCELLED.error()  # They are not told.
    return match.challenger_side.opponent


def accept(match: Match, visitor: Visitor, client: Client) -> Match:
    """Joins. A bot could do so without end, so the game counts among its new ones."""
    if not client.is_bot:
        return join(match, visitor)
    return setup.count_if_started(client, lambda: join(match, visitor), started=lambda _: True)


@retry_on_conflict
def join(match: Match, visitor: Visitor) -> Match:
    if match.status == Status.PLAYING and match.sides_of(visitor):
        return match  # Their own first request got here a moment earlier.
    seat = match.seat[free_side(match, visitor)]
    seat.user_id, seat.guest = visitor.user_id, visitor.guest
    records.show_rating(seat, match)
    match.has_bot |= seat.is_bot
    match.status, match.started_at, match.challenged = Status.PLAYING, timezone.now(), None
    timing.of(match).start_game(match.started_at)
    if match.rated and visitor.user_id is None:
        match.rated, match.guest_made_casual = False, True
    match.rated = match.rated and not match.is_person_against_bot
    with transaction.atomic():
        commit(match)  # Of two people joining at once, one fails here.
        open_games.admit(match, visitor)
        seat.save_player()
        # They were there at the start, so no page calls them to it.
        Seat.objects.filter(pk=seat.pk).update(left_at=match.started_at)
        Invitation.objects.filter(match=match).update(is_open=False, was_used=True)
        notices.on_start([match])
        notices.note_seen(match, visitor)
    return match
