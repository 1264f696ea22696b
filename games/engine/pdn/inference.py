"""What a game's moves say and its tags do not: its rules, which way round its board is, or its kind."""

from dataclasses import dataclass, replace

from games.engine import moves
from games.engine.board import START, Position
from games.engine.pdn import kinds
from games.engine.pdn.budget import Budget, OverBudgetError
from games.engine.pdn.record import BadGameError
from games.engine.pdn.replay import Replayed, first_ply, is_short_for, replay
from games.engine.pdn.squares import View, path_of
from games.engine.rulesets import Ruleset

# A misprint can fit another reading by chance. So that reading must last this much longer, or to the end.
_CONVINCING_TURNS = 4
# A game on another board cannot fit ours for longer than this.
_OPENING_TURNS = 24
_NOT_PLAYED = "which this site does not play"


@dataclass(frozen=True)
class Reading:
    ruleset: Ruleset
    view: View
    replayed: Replayed

    def beats(self, other: "Reading") -> bool:
        gain = len(self.replayed.moves) - len(other.replayed.moves)
        return gain >= (_CONVINCING_TURNS if self.replayed.fault else 1)


def best_reading(
    start: Position, rulesets: list[Ruleset], written: list[str], steps: int, *, is_tagged: bool
) -> Reading:
    """By the first of `rulesets` that fits. Raises `BadGameError` for another kind of draughts."""
    if any(33 <= square <= 50 for text in written[:12] for square in path_of(text, View())):
        raise kinds.other_game(kinds.TEN_BY_TEN)

    def read(ruleset: Ruleset, view: View, turns: int | None = None) -> Reading:
        replayed = replay(start, ruleset, written[:turns], view, Budget(steps), first_ply(start))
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
    turns = len(best.replayed.moves)
    if start == START and turns < _OPENING_TURNS:
        for view in (View(turned=True, mirrored=True), View(mirrored=True)):
            # Many quiet moves are legal on both boards, so a misprint must not be taken for another game.
            needed = turns + _CONVINCING_TURNS if turns else max(2, min(len(written), _CONVINCING_TURNS))
            if len(read(best.ruleset, view, _OPENING_TURNS).replayed.moves) >= needed:
                # Letters do not show which end has the low numbers.
                italian = "Italian, " * uses_letters(written)
                game = "Italian" if view.turned else f"{italian}Spanish or Portuguese"
                raise BadGameError(
                    f"{best.replayed.fault} The moves fit a mirrored board, "
                    f"so this looks like {game} draughts, {_NOT_PLAYED}"
                )
    if _is_backward_capture(*best.replayed.illegal, Budget(steps)):
        looks = f"so this looks like Russian, Brazilian or pool checkers, {_NOT_PLAYED}."
        fault = (
            f"{best.replayed.fault.partition(' is illegal.')[0]} is illegal. A man captures backward, {looks}"
        )
        return replace(best, replayed=replace(best.replayed, fault=fault))
    return best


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
