"""A diagram as SVG shapes. A square is 100 units wide, and the first mover is at the bottom."""

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.engine import Move, Ruleset, Side, State
from games.templatetags.boards import place_on_screen, side_colour
from pages.diagrams import Diagram

# More would tangle; the reader steps through the rest.
_MOST_ARROWS = 4
_HEAD = 26


def draw(diagram: Diagram) -> str:
    start, ruleset = diagram.start, diagram.start.ruleset
    corners = {square: _corner(ruleset, square) for square in ruleset.board.squares}
    movers = (start.turn, start.turn.opponent)
    opening_arrows = [_arrow(ruleset, move, start.turn) for move in diagram.options] + [
        _arrow(ruleset, move, movers[index % 2], index + 1 if len(diagram.steps) > 1 else None)
        for index, (move, _state) in enumerate(diagram.steps[:_MOST_ARROWS])
    ]
    words = _("{side} to move").format(side=diagram.name_of(start.turn))
    refused = [_refusal(ruleset, path) for path in diagram.refused_paths]
    frames = [{"pieces": _pieces(start), "arrows": opening_arrows, "refused": refused, "words": words}]
    for index, (move, state) in enumerate(diagram.steps):
        mover = movers[index % 2]
        words = _("{number} of {total}: {side} {move}").format(
            number=index + 1, total=len(diagram.steps), side=diagram.name_of(mover), move=move
        )
        frames.append({"pieces": _pieces(state), "arrows": [_arrow(ruleset, move, mover)], "words": words})
    context = {
        "diagram": diagram,
        "frames": frames,
        "width": 100 * ruleset.board.size,
        # So that labels are as large on any board.
        "label_size": 3 * ruleset.board.size - 1,
        "dark_squares": "".join("M{} {}h100v100h-100z".format(*corner) for corner in corners.values()),
        "numbers": [(ruleset.spelling.label(square), *corner) for square, corner in corners.items()],
        "marks": [corners[square] for square in diagram.marks],
    }
    return render_to_string("pages/parts/diagram.html", context)


def _corner(ruleset: Ruleset, square: int) -> tuple[int, int]:
    row, column = place_on_screen(ruleset, square)
    return 100 * column, 100 * row


def _pieces(state: State) -> list[tuple[str, bool, int, int]]:
    position, colour = state.position, {side: side_colour(side, state.ruleset) for side in Side}
    return [
        (colour[side], square in position.kings, *_corner(state.ruleset, square))
        for side in Side
        for square in sorted(position.pieces(side))
    ]


def _arrow(ruleset: Ruleset, move: Move, side: Side, number: int | None = None) -> dict[str, object]:
    # In a line of play each side's arrows are shifted their own way, so that a reply does not hide the move.
    shift = 0 if number is None else {Side.RED: -11, Side.BLACK: 11}[side]
    points = [(x + 50 + shift, y + 50) for x, y in (_corner(ruleset, square) for square in move.path)]
    (before_x, before_y), (x, y) = points[-2:]
    right, down = (1 if x > before_x else -1), (1 if y > before_y else -1)
    base_x, base_y = x - _HEAD * right, y - _HEAD * down
    wing_x, wing_y = 17 * down, 17 * right
    head = [(x, y), (base_x + wing_x, base_y - wing_y), (base_x - wing_x, base_y + wing_y)]
    (first_x, first_y), (second_x, second_y) = points[:2]
    # Off the centre, so that two moves from one square keep their numbers apart.
    number_at = (first_x + (22 if second_x > first_x else -22), first_y + (22 if second_y > first_y else -22))
    shaft = _joined([*points[:-1], (base_x, base_y)])
    return {"shaft": shaft, "head": _joined(head), "side": side, "number": number, "number_at": number_at}


def _refusal(ruleset: Ruleset, path: tuple[int, ...]) -> dict[str, object]:
    """A dotted line that ends in a cross."""
    points = [(x + 50, y + 50) for x, y in (_corner(ruleset, square) for square in path)]
    return {"line": _joined(points), "end": points[-1]}


def _joined(points: list[tuple[int, int]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
