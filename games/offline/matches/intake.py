"""Takes a game that was played offline into its player's record, once, and without losing a move."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from accounts.identity.visitors import Visitor
from games.engine import Reason, Side
from games.models import DeviceCopy, Match, Seat, Source, Status, new_match_id
from games.offline.matches.forms import Played
from games.offline.matches.refusals import NotTaken
from games.play import fair_play, open_games, setup, store
from games.play.finish import finish
from games.play.refusals import Denied

_ATTEMPTS = 3


def take(played: Played, visitor: Visitor) -> Match:
    """The match that now holds the game. It has a new id if the server's own has gone another way."""
    for _ in range(_ATTEMPTS):
        # A copy of this request, or a move from elsewhere, may get there first.
        with suppress(IntegrityError, store.VersionConflictError), transaction.atomic():
            return _take(played, visitor)
    raise Denied.CHANGED_MEANWHILE.error()


def own_match(match_id: str, visitor: Visitor) -> Match | None:
    """Raises `RefusedError` for one of theirs that no device may run."""
    try:
        match = store.load(match_id)
    except store.NoSuchMatchError:
        return None
    if not match.sides_of(visitor):
        return None
    if match.is_online or match.rated or match.time_control:
        raise NotTaken.NOT_CASUAL.error()
    return match


def _take(played: Played, visitor: Visitor) -> Match:
    copy = DeviceCopy.objects.select_for_update().filter(id=played.copy_id).first()
    match = own_match(copy.match_id if copy else played.match_id, visitor)
    if match and copy and played.version <= copy.version:
        return match
    if match is None:
        # It was begun offline, or has been cleared away, or was a guest's whose cookie is gone.
        is_free = not Match.objects.filter(id=played.match_id).exists()
        match = _create(played, visitor, played.match_id if is_free else new_match_id())
    else:
        match = _merge(match, played, visitor, copy.moves.split() if copy else [])
    if match.awaits_ai:
        fair_play.require_not_in_play(visitor, match.fen)
    taken = DeviceCopy(id=played.copy_id, match=match, version=played.version, moves=" ".join(played.moves))
    taken.save(force_insert=not copy)
    return match


def _merge(match: Match, played: Played, visitor: Visitor, sent_before: list[str]) -> Match:
    level = match.ai_side and match.seat[match.ai_side].ai_level
    if (setup.options_of(match), match.ai_side, level) != (played.options, played.ai_side, played.level):
        raise NotTaken.OTHER_TERMS.error()
    on_server = played.chosen_by_people(match.move_list)
    device_knows_all = any(
        _begins(moves, on_server) for moves in (played.moves, played.seen_moves, sent_before)
    )
    if device_knows_all and match.status == Status.PLAYING:
        _catch_up_version(match, played)
        match.assisted |= not _begins(played.moves, on_server)
        return _bring_up_to_date(match, played)
    if _adds_nothing(played, match):
        _catch_up_version(match, played)
        match.assisted |= played.assisted and match.status == Status.PLAYING
        return store.commit(match, is_activity=False)
    # If the server's AI ended it with a reply that the device never heard, it is one game with two endings.
    ended_unheard = device_knows_all and match.reason not in (Reason.RESIGNED, Reason.ABORTED)
    return _create(played, visitor, new_match_id(), match if ended_unheard else None)


def _begins(moves: list[str], start: list[str]) -> bool:
    return moves[: len(start)] == start


def _adds_nothing(played: Played, match: Match) -> bool:
    own = played.chosen_by_people(played.moves)
    if played.outcome:
        return played.outcome == match.outcome and own == played.chosen_by_people(match.move_list)
    return _begins(match.move_list, own)


def _catch_up_version(match: Match, played: Played) -> None:
    """The device has counted on from the last version that it saw, and a page drops a lower one."""
    version = max(match.version, played.version)
    if not Match.objects.filter(id=match.id, version=match.version).update(version=version):
        raise store.VersionConflictError
    match.version = version


def _bring_up_to_date(match: Match, played: Played) -> Match:
    match.set_position(played.state, played.moves)
    match.assisted |= played.assisted
    match.draw_offer = played.draw_offer
    when = max(played.moved_at, match.moved_at or match.created_at)
    if match.moved_at or match.ply > match.opening_turns:
        match.moved_at = when
    return finish(match, played.outcome, at=when) if played.outcome else store.commit(match)


def _create(played: Played, visitor: Visitor, match_id: str, ended: Match | None = None) -> Match:
    original = ended or own_match(played.continues_id, visitor)
    match = Match(
        id=match_id,
        version=max(played.version, 1),
        source=Source.SCREEN,
        status=Status.PLAYING,
        number_in_series=played.number_in_series,
        number_in_pair=played.number_in_pair,
        continues_id=(original.continues_id or original.id) if original else None,
        assisted=bool(original),
    )
    seats = {
        side: Seat(ai_level=played.level) if side is played.ai_side else setup.seat_for(visitor)
        for side in Side
    }
    for side, seat in seats.items():
        seat.series_points, seat.pair_points = played.series_points[side], played.pair_points[side]
    setup.prepare(match, played.options, seats)
    match.created_at = match.started_at = played.started_at
    setup.save_all([match])
    _bring_up_to_date(match, played)
    if match.status == Status.PLAYING:
        open_games.admit(match, visitor)
    previous = own_match(played.previous_id, visitor)
    if previous and previous.status == Status.OVER and not previous.rematch_id and previous.id != match.id:
        previous.rematch = match
        store.commit(previous, is_activity=False)
    return match
