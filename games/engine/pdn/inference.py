"""What a game's moves say and its tags do not: its rules, which way round its board is, or its kind."""

from contextlib import suppress
from dataclasses import dataclass, replace

from games.engine import moves
from games.engine.board import Position, Side
from games.engine.errors import FenError
from games.engine.messages import Message
from games.engine.notation import read_fen, says_who_moves
from games.engine.pdn import kinds
from games.engine.pdn.kinds import OtherGameError
from games.engine.pdn.record import WrittenGame
from games.engine.pdn.replay import Budget, OverBudgetError, Replayed, is_short_for, replay
from games.engine.pdn.sentences import GameFault, OtherKind
from games.engine.pdn.squares import Path, View, mirrored, path_of, uses_letters
from games.engine.rulesets import Ruleset

# A misprint can fit another reading by chance. So that reading must last this much longer, or to the end.
_CONVINCING_TURNS = 4
# A game on another board cannot fit ours for longer than this.
_OPENING_TURNS = 24
# Mirrored, these two have the moves of Italian and of Spanish draughts.
_STEPPING, _FLYING = Ruleset.AMERICAN, Ruleset.INTERNATIONAL


@dataclass(frozen=True)
class Reading:
    view: View
    start: Position
    ply: int
    replayed: Replayed
    # The game that it looks like, if a move of that game stopped it.
    other_kind: Message | None = None

    def beats(self, other: "Reading") -> bool:
        gain = len(self.replayed.moves) - len(other.replayed.moves)
        return gain >= (_CONVINCING_TURNS if self.replayed.fault else 1)


def rulesets_for(game: WrittenGame) -> list[Ruleset]:
    """Those to try in turn."""
    tagged = kinds.ruleset_of(game.tags)
    if named := [Ruleset(name) for name in dict.fromkeys((tagged, game.ruleset)) if name]:
        return named
    if isinstance(game.kind_of_file, Message):
        raise OtherGameError(game.kind_of_file, GameFault.FILE_OF_OTHER_KIND)
    return [Ruleset(game.kind_of_file)] if game.kind_of_file else list(Ruleset)


def best_reading(game: WrittenGame, rulesets: list[Ruleset]) -> Reading:
    """By the first of `rulesets` that fits. Raises `OtherGameError` for another kind of draughts."""
    squares = (square for text in game.moves[:12] for square in path_of(text, View(rulesets[0])))
    if highest := max((square for square in squares if square in kinds.TEN_BY_TEN_SQUARES), default=0):
        rulesets = [ruleset for ruleset in rulesets if highest in ruleset.board.squares]
    if not rulesets:
        raise OtherGameError(OtherKind.TEN_BY_TEN())
    best = _read(game, rulesets[0])
    for ruleset in rulesets[1:]:
        with suppress(FenError):  # Its board may be smaller.
            if best.replayed.illegal and (other := _read(game, ruleset)).beats(best):
                best = other
    fault, illegal = best.replayed.fault, best.replayed.illegal
    if not (fault and illegal) or kinds.ruleset_of(game.tags) or best.view.ruleset.board != _STEPPING.board:
        return best
    if kind := _mirrored_kind(game, best.start, len(best.replayed.moves)):
        raise OtherGameError(kind(), GameFault.MIRRORED, fault=fault)
    if _is_backward_capture(*illegal, Budget(game.steps)):
        reason = GameFault.BACKWARD_CAPTURE(kind=OtherKind.BACKWARD())
        fault = GameFault.ILLEGAL_BECAUSE(**{**fault.arguments, "reason": reason})
        return replace(best, replayed=replace(best.replayed, fault=fault), other_kind=OtherKind.BACKWARD())
    return best


def _read(game: WrittenGame, ruleset: Ruleset) -> Reading:
    start, written = start_of(game, ruleset), game.moves
    ply = int(start.turn is Side.BLACK)

    def read(view: View) -> Reading:
        return Reading(view, start, ply, replay(start, written, view, Budget(game.steps), ply))

    plain, by_letters = read(View(ruleset)), uses_letters(written)
    # Numbers are turned only from the usual start, since a FEN fixes them.
    if not plain.replayed.illegal or plain.replayed.moves or not (start == ruleset.start or by_letters):
        return plain
    turned, movers = read(View(ruleset, turned=True)), start.pieces(start.turn)
    origin, turned_origin = (path_of(written[0], one.view)[0] for one in (plain, turned))
    fits_letters = turned.replayed.moves or (origin not in movers and turned_origin in movers)
    return turned if turned.beats(plain) or (by_letters and fits_letters) else plain


def start_of(game: WrittenGame, ruleset: Ruleset) -> Position:
    if not (fen := game.tags.get("FEN", "").strip()):
        return ruleset.start
    start, by_letters = read_fen(fen, ruleset), uses_letters(game.moves)
    if game.moves and not says_who_moves(fen):
        # A FEN's letters run from White's edge.
        view = View(ruleset, turned=by_letters and ruleset.pdn_colour(Side.RED) == "Black")
        second = replace(start, turn=Side.BLACK)
        if moves.can_move(path_of(game.moves[0], view)[0], second, ruleset):
            start = second
    if by_letters and start == replace(ruleset.start, turn=Side.BLACK) and looks_swapped(game, ruleset):
        return ruleset.start  # A whole game, which the other colour begins.
    return start


def looks_swapped(game: WrittenGame, ruleset: Ruleset) -> bool:
    """Whether the first move from the usual start is by the colour that the ruleset has move second."""
    if not (move := game.moves[0] if game.moves else game.move_nearby):
        return False
    may_be_white = not kinds.says_black_starts(game.tags)
    if uses_letters([move]):
        return (move[1] <= "4" and may_be_white) != (ruleset.pdn_colour(Side.RED) == "White")
    origin = path_of(move, View(ruleset))[0]
    is_far = origin in ruleset.start.black or origin > len(ruleset.board.squares)
    return is_far and bool(game.moves or may_be_white)


def _mirrored_kind(game: WrittenGame, start: Position, turns: int) -> OtherKind | None:
    """The game on a mirrored board that the moves fit, if any. On our board they stop after `turns`."""
    written, board, is_set_up = game.moves, _STEPPING.board, start != _STEPPING.start
    if turns >= _OPENING_TURNS or (is_set_up and uses_letters(written)):
        return None
    # Many quiet moves are legal on both boards, so a misprint must not be taken for another game.
    needed = turns + _CONVINCING_TURNS
    if is_set_up or not turns:
        needed = max(turns + 2, min(needed, len(written)))

    def fits(position: Position, view: View) -> bool:
        replayed = replay(mirrored(position, board), written[:_OPENING_TURNS], view, Budget(game.steps))
        return len(replayed.moves) >= needed

    if fits(start, View(_STEPPING, turned=not is_set_up, mirrored=True)):
        return OtherKind.ITALIAN
    if fits(_with_white_on_low_squares(start) if is_set_up else start, View(_FLYING, mirrored=True)):
        # Letters do not show which end has the low numbers.
        return OtherKind.MIRRORED if uses_letters(written) else OtherKind.IBERIAN
    return None


def _with_white_on_low_squares(start: Position) -> Position:
    """As a Spanish FEN means it. Reading it in our way crowned the men on each side's own back row."""
    crowned = [start.pieces(side) & _FLYING.board.crowning_row[side] for side in Side]
    return Position(start.turn.opponent, start.black, start.red, start.kings.difference(*crowned))


def _is_backward_capture(path: Path, position: Position, budget: Budget) -> bool:
    """The man could make this capture if it were a king, and not even begin it so as a man."""
    if path[0] not in position.pieces(position.turn) or path[0] in position.kings:
        return False
    crowned = replace(position, kings=position.kings | {path[0]})
    try:
        as_man = moves.moves_from(path[0], position, _STEPPING, budget.spend)
        as_king = moves.moves_from(path[0], crowned, _STEPPING, budget.spend)
    except OverBudgetError:
        return False
    return not any(move.path[: len(path)] == path for move in as_man) and any(
        move.captured and (move.path[: len(path)] == path or is_short_for(path, move)) for move in as_king
    )
