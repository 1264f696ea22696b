"""Joining and leaving a tournament, and the players' names in it."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.moderation.names import Kind, fault_in
from games.engine import Reason, Side
from games.errors import RefusedError
from games.models import Seat
from games.my_games.ownership import reseat
from games.tournaments import names, policy, ranking
from games.tournaments.models import Entry, Pairing, Participation, Stage, Tournament
from games.tournaments.refusals import TournamentRefusal as Refusal
from games.tournaments.services import results, store

MOST_PLAYERS = 256
# With those who were removed, whose rows keep them from joining again.
MOST_ENTRIES = 2 * MOST_PLAYERS
MOST_TOURNAMENTS_AT_ONCE = 30


def of(tournament_id: str, visitor: Visitor) -> Entry | None:
    found: Entry | None = Entry.objects.owned_by(visitor).filter(tournament_id=tournament_id).first()
    return found


def current(visitor: Visitor) -> QuerySet[Entry]:
    """Those in which the visitor may still be paired."""
    active: QuerySet[Entry] = Entry.objects.owned_by(visitor).filter(status=Participation.ACTIVE)
    return active.exclude(tournament__status=Stage.FINISHED)


def join(tournament_id: str, visitor: Visitor, nickname: str = "") -> Entry:
    """Also brings back a player who withdrew. An account plays under its own name."""
    with store.changing(tournament_id) as tournament:
        if entry := of(tournament_id, visitor):
            if not entry.is_active:
                policy.check_come_back(entry)
                _set_status(entry, Participation.ACTIVE)
            return entry
        policy.check_join(tournament)
        if visitor.user_id is None:
            policy.check_guests(tournament)
        _require_room(tournament)
        if tournament.entries.count() >= MOST_ENTRIES:
            raise Refusal.TOO_MANY_ENTRIES.error(count=MOST_ENTRIES)
        if settings.RATE_LIMITS and current(visitor).count() >= MOST_TOURNAMENTS_AT_ONCE:
            raise Refusal.IN_TOO_MANY.error(count=MOST_TOURNAMENTS_AT_ONCE)
        if visitor.user_id is None:
            name = _checked_name(tournament, nickname)
        else:
            account = User.objects.get(pk=visitor.user_id)
            if account.is_bot:
                policy.check_bots(tournament)
            name = account.username
            name += " (player)" if names.reserved_word(name) else ""
            clear_name(tournament, name)
        entry = tournament.entries.create(user_id=visitor.user_id, guest=visitor.guest, name=name)
        tournament.note_players()
        return entry


def withdraw(entry: Entry) -> None:
    """From the rounds to come. A game in play goes on."""
    with store.changing_entry(entry) as entry:
        policy.check_leave(entry)
        if entry.tournament.has_started:
            _set_status(entry, Participation.WITHDRAWN)
        else:
            entry.delete()


def set_sitting_out(entry: Entry, *, sits_out: bool) -> None:
    with store.changing_entry(entry) as entry:
        policy.check_leave(entry)
        entry.sits_out = sits_out
        entry.save()


@transaction.atomic
def remove(entry: Entry, by: Visitor) -> None:
    """They come last in the standings, and their game in play goes to the opponent."""
    _require_not_a_rival(entry, by)
    with store.changing_entry(entry) as entry:
        _set_status(entry, Participation.REMOVED)
    results.lose_game_in_play(entry, Reason.ADJUDICATED, by)


def readmit(entry: Entry) -> None:
    """With their forfeits forgiven."""
    with store.changing_entry(entry) as entry:
        policy.check_readmit(entry)
        if entry.status == Participation.REMOVED:
            _require_room(entry.tournament)
        for side in Side:
            Pairing.objects.filter(**{side: entry}).update(**{f"{side}_absent": False})
        entry.forfeits = 0
        _set_status(entry, Participation.ACTIVE)


def rename(entry: Entry, typed: str) -> None:
    with store.changing_entry(entry) as entry:
        entry.name = _checked_name(entry.tournament, typed, own=entry)
        save_with_seats(entry)


def set_name(entry: Entry, name: str) -> None:
    """For staff, so it is not checked."""
    with store.changing_entry(entry) as entry:
        entry.name = name
        save_with_seats(entry)


def save_with_seats(entry: Entry) -> None:
    """Inside `store.changing`. The entry's games get its new name and owner too."""
    entry.save()
    new_guest = {"guest": entry.guest} if entry.guest else {}
    for side in Side:
        games = Pairing.objects.filter(**{side: entry}).exclude(match=None)
        if entry.owner.key:
            for match_id in games.filter(red_points=None).values_list("match_id", flat=True):
                reseat(match_id, side, entry.owner, entry.nickname)
        seats = Seat.objects.filter(match__in=games.values("match"), side=side)
        seats.update(nickname=entry.nickname, **new_guest)


def vacate(entry: Entry) -> None:
    """Inside `store.changing`. Its owner gives it up, and it stays only if the tables need it."""
    if not (entry.number or entry.pairings().exists()):
        entry.delete()
        return
    entry.user, entry.guest, entry.recovery_key = None, "", ""
    if entry.is_active and not entry.tournament.is_finished:
        entry.status = Participation.WITHDRAWN
    entry.save()


def _set_status(entry: Entry, status: Participation) -> None:
    entry.status, entry.sits_out = status, False
    entry.save()
    if entry.tournament.is_finished:
        ranking.store(entry.tournament)


def _require_not_a_rival(entry: Entry, organiser: Visitor) -> None:
    """Removing someone who is ahead would win the organiser a place."""
    tournament, own = store.load(entry.tournament_id), of(entry.tournament_id, organiser)
    if tournament.rated and own:
        ranks = {one.player: one.rank for one in ranking.of(tournament).standings}
        if {entry.pk, own.pk} <= ranks.keys() and ranks[entry.pk] < ranks[own.pk]:
            raise Refusal.RIVAL.error()


def _require_room(tournament: Tournament) -> None:
    if tournament.entries.exclude(status=Participation.REMOVED).count() >= MOST_PLAYERS:
        raise Refusal.FULL.error(count=MOST_PLAYERS)


def _checked_name(tournament: Tournament, typed: str, own: Entry | None = None) -> str:
    if len(typed) > names.LONGEST_TYPED or len(name := names.tidy(typed)) > names.LONGEST:
        raise Refusal.LONG_NAME.error(count=names.LONGEST)
    if not name:
        raise Refusal.NO_NAME.error()
    if word := names.reserved_word(name):
        raise Refusal.RESERVED_NAME.error(word=word)
    others = tournament.entries.exclude(pk=own.pk) if own else tournament.entries.all()
    taken = list(others.values_list("name", "user__username"))
    if any(names.read_the_same(name, other) for other, _ in taken):
        raise (Refusal.NEW_NAME_TAKEN if own else Refusal.NAME_TAKEN).error()
    reserved = [settings.AI_NAME, *(username for _, username in taken if username)]
    if tournament.organiser and not (own and own.user_id == tournament.organiser_id):
        reserved.append(tournament.organiser.username)
    if posed := next((other for other in reserved if names.could_pose_as(name, other)), None):
        raise Refusal.MISLEADING_NAME.error(name=posed)
    # A name that the player has already, here or on their account, stays.
    is_theirs = own and name in (own.name, own.user and own.user.username)
    if not is_theirs and (fault := fault_in(name, Kind.NICKNAME)):
        raise RefusedError("unfit_name", str(fault.label))
    return name


def clear_name(tournament: Tournament, username: str, own: Entry | None = None) -> None:
    """An account joins in one tap, so whoever took a name like its own is renamed."""
    others = list(tournament.entries.select_related("user"))
    for other in others:
        if other != own and other.nickname and names.could_pose_as(other.name, username):
            wanted = other.user.username if other.user else f"{other.name[: names.LONGEST]} (guest)"
            other.name = names.unused(wanted, (entry.name for entry in others))
            save_with_seats(other)
