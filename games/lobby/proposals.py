"""From two seeks that suit each other to a game. An owner who is busy on another page is asked first.

Whatever changes a seek holds the site's lock, so no two servers pair the same one.
"""

import secrets
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from games.engine import Ruleset, Side
from games.lobby import matchmaking
from games.models import Kind, Match, Seek, SeekEnd, Source, Status
from games.models.seek import SeekQuerySet
from games.news import changes, notices
from games.play import open_games, playing, setup
from games.upkeep import heartbeat

TIME_TO_ANSWER = timedelta(seconds=20)
# On SQLite, moves wait while their games are made.
_PAIRS_A_ROUND = 20


def settle(seeks: SeekQuerySet | None = None) -> None:
    """Pairs what can be paired, and gives up on answers that have not come. By default, of all seeks."""
    seeks = Seek.objects.all() if seeks is None else seeks
    # Most rounds find nothing, and on SQLite a transaction would take the write lock.
    if not any(_due(seeks)):
        return
    with transaction.atomic():
        heartbeat.lock_site()
        unanswered, gone, pairs = _due(seeks)
        for seek in unanswered:
            end(seek, SeekEnd.UNANSWERED)
        for seek in gone:
            release(seek)  # They may come back, and have seen no question.
        for pair in pairs:
            propose(*pair)


def _due(seeks: SeekQuerySet) -> tuple[list[Seek], list[Seek], list[matchmaking.Pair]]:
    now, waiting = timezone.now(), list(seeks.open())
    asked = seeks.filter(rival__isnull=False, has_accepted=False)
    unanswered, gone = asked.there().filter(answer_by__lte=now), asked.exclude(pk__in=asked.there())
    could_pair = any(matchmaking.pairs(waiting, (), now))
    pairs = (
        matchmaking.pairs(waiting, blocks.among(seek.owner for seek in waiting), now) if could_pair else ()
    )
    return list(unanswered), list(gone), list(islice(pairs, _PAIRS_A_ROUND))


def propose(one: Seek, other: Seek, clock: str) -> None:
    now = timezone.now()
    for seek, rival in ((one, other), (other, one)):
        seek.rival, seek.agreed_clock, seek.answer_by = rival, clock, now + TIME_TO_ANSWER
        seek.has_accepted = seek.is_ready(now)
        seek.save(update_fields=["rival", "agreed_clock", "answer_by", "has_accepted"])
        if not seek.has_accepted:
            pause_casual_clocks(seek.owner)
    changes.note([one.owner, other.owner])
    if one.has_accepted and other.has_accepted:
        _start_game(one, other)


def accept(seek: Seek) -> None:
    if seek.rival and not (seek.has_accepted or seek.match_id):
        seek.has_accepted = True
        seek.save(update_fields=["has_accepted"])
        changes.note([seek.owner])
        if seek.rival.has_accepted:
            _start_game(seek, seek.rival)


def release(seek: Seek) -> None:
    """Both go on looking."""
    changes.note([seek.owner, *([seek.rival.owner] if seek.rival else [])])
    Seek.objects.filter(pk__in=[seek.pk, seek.rival_id]).update(rival=None, has_accepted=False)


def end(seek: Seek, reason: SeekEnd) -> None:
    """It stays for a while, so that its owner is told why."""
    release(seek)
    Seek.objects.filter(pk=seek.pk).update(ended=reason)


def pause_casual_clocks(visitor: Visitor) -> None:
    """A casual game against the AI waits for a player who is asked to play a person, or goes off to."""
    running = open_games.unfinished_of(visitor).filter(
        kind=Kind.SCREEN, rated=False, clock_since__isnull=False
    )
    for match in running:
        playing.pause(match)


def _start_game(one: Seek, other: Seek) -> None:
    if blocks.among([one.owner, other.owner]):
        release(one)
        return
    options = setup.Options(
        Ruleset(one.ruleset), rated=one.rated and other.rated, time_control=one.agreed_clock
    )
    side = secrets.choice(list(Side))
    seats = {side: setup.seat_for(one.owner), side.opponent: setup.seat_for(other.owner)}
    match = Match(source=Source.PAIRING, status=Status.PLAYING, guest_made_casual=one.rated != other.rated)
    try:
        with transaction.atomic():
            setup.create(match, options, seats)
            open_games.admit(match, one.owner, opponent_too=True)
    except open_games.NoRoomError as refusal:
        # They have started other games since they began to look.
        end(other if isinstance(refusal, open_games.OpponentHasNoRoomError) else one, SeekEnd.NO_ROOM)
        return
    Seek.objects.filter(pk__in=[one.pk, other.pk]).update(match=match, rival=None)
    notices.on_start([match])
