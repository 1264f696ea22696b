"""What a device says about a game that it played offline, checked by the referee."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django import forms
from django.utils import timezone

from games.ai.levels import LEVELS
from games.engine import Draws, FenError, Outcome, Reason, Ruleset, Side, State
from games.engine.notation import read_fen
from games.engine.setups import check_playable, check_routes
from games.offline.matches.refusals import NotTaken
from games.play.setup import Options

MOST_MOVES = 2_000
# A device's clock may be wrong, so it tells how long ago things were, and is believed up to this.
OLDEST = timedelta(days=90)
_MOST_CHARACTERS = 20 * MOST_MOVES
_LARGEST_NUMBER = 1_000_000


@dataclass(frozen=True)
class Played:
    match_id: str
    copy_id: str
    version: int
    options: Options
    ai_side: Side | None
    level: int | None
    moves: list[str]
    # The game as the server last told it to the device, with any move that was then on its way.
    seen_moves: list[str]
    state: State
    outcome: Outcome | None
    assisted: bool
    draw_offer: str
    started_at: datetime
    moved_at: datetime
    previous_id: str
    continues_id: str
    number_in_series: int
    number_in_pair: int
    series_points: dict[Side, float]
    pair_points: dict[Side, float]

    def chosen_by_people(self, moves: list[str]) -> list[str]:
        """Without a last reply by the AI, which the server and the device each choose for themselves."""
        assert self.options.start
        first = self.options.start.turn
        last_mover = first if len(moves) % 2 else first.opponent
        return moves[:-1] if last_mover is self.ai_side else moves


def _id(*, required: bool = True) -> forms.Field:
    return forms.RegexField(r"\A[0-9A-Za-z]{12}\Z", required=required)


def _one_of(*values: str, required: bool = True) -> forms.Field:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=required)


def _number(least: int = 0, most: int = _LARGEST_NUMBER) -> forms.Field:
    return forms.IntegerField(min_value=least, max_value=most, required=False)


def _points() -> forms.Field:
    return forms.FloatField(min_value=0, max_value=_LARGEST_NUMBER, step_size=0.5, required=False)


class PlayedForm(forms.Form):
    game = _id()
    copy_id = _id()
    version = _number()
    account = forms.CharField(required=False)
    ruleset = _one_of(*Ruleset)
    draws = _one_of(Draws.STANDARD, Draws.TOURNAMENT)
    fen = forms.CharField(max_length=256)
    quiet = _number(most=MOST_MOVES)
    opening_turns = _number(most=3)
    ai_side = _one_of(*Side, required=False)
    level = _number(min(LEVELS), max(LEVELS))
    moves = forms.CharField(max_length=_MOST_CHARACTERS, required=False)
    seen_moves = forms.CharField(max_length=_MOST_CHARACTERS, required=False)
    ending = _one_of(Reason.RESIGNED, Reason.AGREED, Reason.ABORTED, required=False)
    assisted = forms.BooleanField(required=False)
    draw_offer = _one_of(*Side, required=False)
    # In seconds.
    started_ago = forms.IntegerField(required=False)
    moved_ago = forms.IntegerField(required=False)
    previous = _id(required=False)
    continues = _id(required=False)
    series_game = _number(1)
    series_red = _points()
    series_black = _points()
    pair_game = _number(most=2)
    pair_red = _points()
    pair_black = _points()

    def count_moves(self) -> int:
        """Checks all that needs no referee. Raises `RefusedError`."""
        if not self.is_valid():
            raise NotTaken.MALFORMED.error(field=next(iter(self.errors)))
        if (count := len(self.cleaned_data["moves"].split())) > MOST_MOVES:
            raise NotTaken.TOO_LONG.error(most=MOST_MOVES)
        return count

    def replay(self) -> Played:
        """Call after `count_moves`. Raises `RefusedError`."""
        data, start = self.cleaned_data, self._start()
        moves, ai_side = data["moves"].split(), Side(data["ai_side"]) if data["ai_side"] else None
        if ai_side and not data["level"]:
            raise NotTaken.MALFORMED.error(field="level")
        opening = tuple(moves[: data["opening_turns"] or 0])
        if opening and (opening not in start.ruleset.ballots or start.position != start.ruleset.start):
            raise NotTaken.MALFORMED.error(field="opening_turns")
        state, moved_at = _after(start, moves), _moment(data["moved_ago"])
        return Played(
            match_id=data["game"],
            copy_id=data["copy_id"],
            version=data["version"] or 0,
            options=Options(start.ruleset, start.draws, start.position, quiet=start.quiet, opening=opening),
            ai_side=ai_side,
            level=data["level"] if ai_side else None,
            moves=moves,
            seen_moves=data["seen_moves"].split(),
            state=state,
            outcome=state.outcome or self._declared(state, ai_side, len(moves) - len(opening)),
            assisted=data["assisted"],
            draw_offer=data["draw_offer"],
            started_at=min(_moment(data["started_ago"]), moved_at),
            moved_at=moved_at,
            previous_id=data["previous"],
            continues_id=data["continues"],
            number_in_series=data["series_game"] or 1,
            number_in_pair=data["pair_game"] or 0,
            series_points={side: data[f"series_{side}"] or 0 for side in Side},
            pair_points={side: data[f"pair_{side}"] or 0 for side in Side},
        )

    def _start(self) -> State:
        data = self.cleaned_data
        ruleset, draws = Ruleset(data["ruleset"]), Draws(data["draws"])
        if draws not in ruleset.draws:
            raise NotTaken.MALFORMED.error(field="draws")
        try:
            start = State(ruleset, draws, read_fen(data["fen"], ruleset), data["quiet"] or 0)
            check_playable(start)
        except FenError as error:
            raise NotTaken.BAD_START.error(fault=error.message) from error
        return start

    def _declared(self, state: State, ai_side: Side | None, own_moves: int) -> Outcome | None:
        """The device names no winner. The AI never resigns, and of two people it is the one to move."""
        ending = self.cleaned_data["ending"]
        if ending == Reason.RESIGNED:
            return Outcome(ai_side or state.turn.opponent, Reason.RESIGNED)
        if ending == Reason.ABORTED and own_moves >= 2:
            raise NotTaken.MALFORMED.error(field="ending")
        return Outcome(None, Reason(ending)) if ending else None


def _after(state: State, moves: list[str]) -> State:
    for number, text in enumerate(moves, 1):
        move = next((move for move in state.legal_moves if str(move) == text), None)
        if move is None:
            raise NotTaken.ILLEGAL_MOVE.error(number=number)
        state = state.after(move)
        try:
            check_routes(state)
        except FenError as error:
            raise NotTaken.ILLEGAL_MOVE.error(number=number) from error
    return state


def _moment(seconds_ago: int | None) -> datetime:
    return timezone.now() - timedelta(seconds=min(max(seconds_ago or 0, 0), OLDEST.total_seconds()))
