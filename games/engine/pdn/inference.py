"""What a game's moves say and its tags do not: its rules, which way round its board is, or its kind."""

from dataclasses import dataclass, replace

from games.engine import moves
from games.engine.board import CROWNING_ROW, START, Position, Side
from games.engine.pdn import kinds
from games.engine.pdn.budget import Budget, OverBudgetError
from games.engine.pdn.record import OtherGameError
from games.engine.pdn.replay import Replayed, first_ply, is_short_for, replay
from games.engine.pdn.squares import View, mirrored, path_of
from games.engine.rulesets import Ruleset

# A misprint can fit another reading by chance. So that reading must last this much longer, or to the end.
_CONVINCING_TURNS = 4
# A game on another board cannot fit ours for longer than this.
_OPENING_TURNS = 24


@dataclass(frozen=True)
class Reading:
    ruleset: Ruleset
    view: View
    replayed: Replayed
    # The name of the game that it looks like, if a move of that game stopped it.
    other_game: str = ""

    def beats(self, other: "Reading") -> bool:
        gain = len(self.replayed.moves) - len(other.replayed.moves)
        return gain >= (_CONVINCING_TURNS if self.replayed.fault else 1)


def best_reading(
    start: Position, rulesets: list[Ruleset], written: list[str], steps: int, *, is_tagged: bool
) -> Reading:
    """By the first of `rulesets` that fits. Raises `OtherGameError` for another kind of draughts."""
    if any(33 <= square <= 50 for text in written[:12] for square in path_of(text, View())):
        raise OtherGameError(kinds.TEN_BY_TEN)

    def read(ruleset: Ruleset, view: View) -> Reading:
        replayed = replay(start, ruleset, written, view, Budget(steps), first_ply(start))
        return Reading(ruleset, view, replayed)

    best = read(rulesets[0], View())
    # Numbers are turned only from the usual start, since a FEN fixes them.
    if best.replayed.illegal and not best.replayed.moves and (start == START or uses_letters(written)):
        turned = read(rulesets[0], View(turned=True))
        movers = start.pieces(start.turn)
        origin, turned_origin = (path_of(written[0], one.view)[0] for one in (best, turned))
        fits_letters = turned.replayed.moves or (origin not in movers and turned_origin in movers)
        if turned.beats(best) or (uses_letters(written) and fits_letters):
            best = turned
    for ruleset in rulesets[1:]:
        if best.replayed.illegal and (other := read(ruleset, best.view)).beats(best):
            best = other
    if is_tagged or not best.replayed.illegal:
        return best
    if name := _mirrored_game(start, written, len(best.replayed.moves), steps):
        raise OtherGameError(
            name, f"{best.replayed.fault} The moves fit a mirrored board, so this looks like"
        )
    if _is_backward_capture(*best.replayed.illegal, Budget(steps)):
        move = best.replayed.fault.partition(" is illegal.")[0]
        other_game = OtherGameError(
            "Russian, Brazilian or pool checkers", "A man captures backward, so this looks like"
        )
        replayed = replace(best.replayed, fault=f"{move} is illegal. {other_game}.")
        return replace(best, replayed=replayed, other_game=other_game.name)
    return best


def _mirrored_game(start: Position, written: list[str], turns: int, steps: int) -> str:
    """The game on a mirrored board that the moves fit, if any. On our board they stop after `turns`."""
    if turns >= _OPENING_TURNS or (start != START and uses_letters(written)):
        return ""
    # Many quiet moves are legal on both boards, so a misprint must not be taken for another game.
    needed = turns + _CONVINCING_TURNS
    if start != START or not turns:
        needed = max(turns + 2, min(needed, len(written)))

    def fits(position: Position, ruleset: Ruleset, *, turned: bool = False) -> bool:
        view = View(turned, mirrored=True)
        return len(replay(position, ruleset, written[:_OPENING_TURNS], view, Budget(steps)).moves) >= needed

    if fits(mirrored(start), Ruleset.AMERICAN, turned=start == START):
        return "Italian draughts"
    if fits(START if start == START else mirrored(_with_white_on_low_squares(start)), Ruleset.INTERNATIONAL):
        # Letters do not show which end has the low numbers.
        return f"{'Italian, ' * uses_letters(written)}Spanish or Portuguese draughts"
    return ""


def _with_white_on_low_squares(start: Position) -> Position:
    """As a Spanish FEN means it. Reading it in our way crowned the men on each side's own back row."""
    crowned = [start.pieces(side) & CROWNING_ROW[side] for side in Side]
    return Position(start.turn.opponent, start.black, start.red, start.kings.difference(*crowned))


def uses_letters(written: list[str]) -> bool:
    return bool(written) and written[0][0].isalpha()


def _is_backward_capture(path: tuple[int, ...], position: Position, budget: Budget) -> bool:
    """The man could make this capture if it were a king, and not even begin it so as a man."""
    if path[0] not in position.pieces(position.turn) or path[0] in position.kings:
        return False
    crowned = replace(position, kings=position.kings | {path[0]})
    try:
        as_man = moves.moves_from(path[0], position, Ruleset.AMERICAN, budget.spend)
        as_king = moves.moves_from(path[0], crowned, Ruleset.AMERICAN, budget.spend)
    except OverBudgetError:
        return False
    return not any(move.path[: len(path)] == path for move in as_man) and any(
        move.captured and (move.path[: len(path)] == path or is_short_for(path, move)) for move in as_king
    )
