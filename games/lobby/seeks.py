"""Looking for an opponent: what a visitor can do with a seek."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.blocking import blocks
from accounts.glicko import Glicko
from accounts.identity.visitors import Visitor
from accounts.models import Rating, User
from games.engine import DEFAULT_RULESET, Ruleset
from games.lobby import proposals
from games.lobby.refusals import SeekRefusal
from games.models import Kind, Match, Seek, Status
from games.models.seek import OFFERED_FOR, SeekQuerySet
from games.news import changes
from games.play import open_games
from games.upkeep import heartbeat

# Of each kind, on the whole site.
MOST_SEEKS = 1000
GAME_IS_FRESH = timedelta(minutes=2)


@dataclass(frozen=True)
class Terms:
    """The clocks are all live or all slow."""

    ruleset: Ruleset = DEFAULT_RULESET
    clocks: tuple[str, ...] = ("",)
    rated: bool = False

    @classmethod
    def of(cls, seek: Seek) -> "Terms":
        return cls(Ruleset(seek.ruleset), tuple(seek.clocks), seek.wants_rated)

    @property
    def kind(self) -> Kind:
        return Kind.online(self.clocks[0])


@transaction.atomic
def begin(visitor: Visitor, terms: Terms, socket: str = "", *, in_background: bool = False) -> Seek:
    """The same terms keep their place. `socket` takes over from the visitor's other page, if there is one."""
    if not visitor.key:
        raise SeekRefusal.NO_COOKIE.error()
    heartbeat.lock_site()
    seek = _own(visitor, terms.kind).current().first()
    if seek and Terms.of(seek) == terms and seek.match and _can_go_on(seek.match, visitor):
        return seek
    if not seek or Terms.of(seek) != terms or seek.match_id or seek.ended:
        seek = _replace(visitor, terms)
    seek.socket, seek.in_background, seek.seen_at = socket, in_background, timezone.now()
    seek.ready_at = seek.seen_at if socket else None
    seek.save()
    changes.note([visitor])
    return seek


@transaction.atomic
def poll(visitor: Visitor, kind: Kind, socket: str) -> Seek:
    """The seek's socket has answered, so its owner is waiting there and need not be asked."""
    heartbeat.lock_site()
    seek = _own(visitor, kind).first()
    if seek and seek.match_id:
        return seek
    if seek is None or seek.socket != socket:
        raise (SeekRefusal.REPLACED if seek else SeekRefusal.STOPPED).error()
    if seek.ended:
        open_games.require_room(visitor, kind, rated=seek.rated)
    seek.seen_at = seek.ready_at = timezone.now()
    seek.ended = ""
    seek.save(update_fields=["seen_at", "ready_at", "ended"])
    proposals.accept(seek)
    proposals.settle(Seek.objects.like(seek))
    return Seek.objects.get(pk=seek.pk)


@transaction.atomic
def leave(visitor: Visitor, socket: str) -> None:
    """The seek's socket has closed."""
    heartbeat.lock_site()
    own = Seek.objects.filter(owner_key=visitor.key, socket=socket, match=None)
    own.update(ready_at=None)
    _delete(own.filter(in_background=False))


def keep_alive(present: Collection[str]) -> None:
    """For the visitors, by key, who have a page open on this server."""
    now = timezone.now()
    fading = Seek.objects.searching().filter(
        kind=Kind.LIVE, in_background=True, seen_at__lt=now - OFFERED_FOR / 3
    )
    if kept := [pk for pk, key in fading.values_list("pk", "owner_key") if key in present]:
        with transaction.atomic():
            heartbeat.lock_site()
            Seek.objects.filter(pk__in=kept).update(seen_at=now)


@transaction.atomic
def take(visitor: Visitor, seek_id: str) -> Seek:
    """Asks for a listed game. The visitor gets a seek like it, which goes on if this falls through."""
    heartbeat.lock_site()
    # PostgreSQL would raise an error at a null character.
    now, wanted = timezone.now(), seek_id.isalnum() and Seek.objects.current().filter(pk=seek_id).first()
    if not wanted or wanted.owner == visitor or blocks.among([visitor, wanted.owner]):
        raise SeekRefusal.GONE.error()
    own = _own(visitor, Kind(wanted.kind)).first()
    if own and (own.rival_id == wanted.pk or (own.match_id and own.match_id == wanted.match_id)):
        proposals.accept(own)  # It is a second tap, or they were paired just now.
    elif Seek.objects.open().filter(pk=wanted.pk).exists():
        own = _replace(visitor, Terms(Ruleset(wanted.ruleset), (wanted.clocks[0],), wanted.rated))
        own.in_background, own.ready_at = True, now
        own.save()
        proposals.propose(wanted, own, wanted.clocks[0])
    else:
        raise SeekRefusal.GONE.error()
    return Seek.objects.get(pk=own.pk)


@transaction.atomic
def accept(visitor: Visitor) -> Seek:
    """Yes to the opponent who was found. If they have gone, the search goes on."""
    heartbeat.lock_site()
    if not (seek := _own(visitor, Kind.LIVE).first()):
        raise SeekRefusal.STOPPED.error()
    proposals.accept(seek)
    return Seek.objects.get(pk=seek.pk)


@transaction.atomic
def stop(visitor: Visitor, kinds: Collection[str] = (Kind.LIVE, Kind.SLOW)) -> None:
    heartbeat.lock_site()
    _delete(Seek.objects.filter(owner_key=visitor.key, kind__in=kinds))


@transaction.atomic
def hand_over(guest: Visitor, account: Visitor) -> None:
    """The guest's is the newer wish. It stays casual, since that is what a guest's games are."""
    if not Seek.objects.owned_by(guest).exists():
        return
    heartbeat.lock_site()
    if _is_bot(account):
        stop(guest)
    for seek in Seek.objects.owned_by(guest).searching():
        _delete(_own(account, Kind(seek.kind)))
        values = {"owner_key": account.key, "wants_rated": False, "rating": _rating(account, seek.ruleset)}
        Seek.objects.filter(pk=seek.pk).update(**account.as_owner, **values)


def expired() -> QuerySet[Seek]:
    return Seek.objects.exclude(pk__in=Seek.objects.current())


def _own(visitor: Visitor, kind: Kind) -> SeekQuerySet:
    return Seek.objects.filter(owner_key=visitor.key, kind=kind)


def _replace(visitor: Visitor, terms: Terms) -> Seek:
    """The new seek is not yet saved."""
    if _is_bot(visitor):
        raise SeekRefusal.BOT.error()
    rating = _rating(visitor, terms.ruleset)
    seek = Seek(owner_key=visitor.key, **visitor.as_owner, kind=terms.kind, rating=rating)
    seek.ruleset, seek.clocks, seek.wants_rated = terms.ruleset, list(terms.clocks), terms.rated
    seek.since = seek.seen_at = timezone.now()
    open_games.require_room(visitor, terms.kind, rated=seek.rated)
    _delete(_own(visitor, terms.kind))
    if Seek.objects.searching().filter(kind=terms.kind).count() >= MOST_SEEKS:
        raise SeekRefusal.TOO_MANY.error()
    return seek


def _delete(seeks: QuerySet[Seek]) -> None:
    for seek in seeks:
        proposals.release(seek)
        seek.delete()


def _is_bot(visitor: Visitor) -> bool:
    return visitor.user_id is not None and User.objects.filter(pk=visitor.user_id, is_bot=True).exists()


def _rating(visitor: Visitor, ruleset: str) -> int:
    rating = visitor.user_id and Rating.objects.filter(user_id=visitor.user_id, ruleset=ruleset).first()
    return round((rating or Glicko()).rating)


def _can_go_on(match: Match, visitor: Visitor) -> bool:
    """For a game that was just found. Its page may have missed the news."""
    if match.status != Status.PLAYING or match.updated_at <= timezone.now() - GAME_IS_FRESH:
        return False
    for side in match.sides_of(visitor):
        own, other = match.seat[side], match.seat[side.opponent]
        has_come = own.present or own.left_at
        # A slow game needs neither of them there, and its player may want a second.
        return not has_come if match.kind == Kind.SLOW else other.present or not (has_come or other.left_at)
    return False
