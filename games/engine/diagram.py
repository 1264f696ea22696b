"""A position as text for a terminal, or as a picture for a notebook. The first mover is at the bottom."""

from collections.abc import Iterator

from games.engine.board import Move, Side
from games.engine.state import State

_SQUARE = 44
_LIGHT, _DARK, _LAST_MOVE, _GOLD = "#f0dfb8", "#4f7a52", "#93a648", "#e0b020"
_PIECES = {"red": "#cf3427", "black": "#2b2a2e", "white": "#f4ecd9"}


def caption(state: State) -> str:
    colour, outcome = state.ruleset.colour, state.outcome
    if not outcome:
        return f"{colour(state.turn).title()} to move"
    result = f"{colour(outcome.winner).title()} wins" if outcome.winner else "Drawn"
    return f"{result} ({outcome.reason})"


def as_text(state: State) -> str:
    """A man is the first letter of its colour, and a king the capital. The squares' names stand beside."""
    size, label = state.ruleset.board.size, state.ruleset.spelling.label
    pieces, names = ([[" "] * size for _ in range(size)] for _ in range(2))
    for square, row, column, colour in _squares(state):
        letter = colour[:1] or "."
        pieces[row][column] = letter.upper() if square in state.position.kings else letter
        names[row][column] = label(square)
    rows = (
        f"{' '.join(left)}   {''.join(f'{name:>2}' for name in right)}".rstrip()
        for left, right in zip(pieces, names, strict=True)
    )
    return "\n".join([*rows, caption(state)])


def as_svg(state: State, last: Move | None = None) -> str:
    width, half = _SQUARE * state.ruleset.board.size, _SQUARE // 2
    shapes = [f'<rect width="100%" height="100%" fill="{_LIGHT}"/>']
    for square, row, column, colour in _squares(state):
        x, y, fill = _SQUARE * column, _SQUARE * row, _LAST_MOVE if last and square in last.path else _DARK
        centre = f'cx="{x + half}" cy="{y + half}"'
        shapes.append(f'<rect x="{x}" y="{y}" width="{_SQUARE}" height="{_SQUARE}" fill="{fill}"/>')
        if colour:
            shapes.append(f'<circle {centre} r="15" fill="{_PIECES[colour]}" stroke="#111"/>')
        if square in state.position.kings:
            crown = f"M{x + half - 7} {y + half + 6}l-2-11 5 4 4-7 4 7 5-4-2 11z"
            shapes.append(f'<path d="{crown}" fill="{_GOLD}" stroke="#111" stroke-width=".5"/>')
        name = state.ruleset.spelling.label(square)
        shapes.append(f'<text x="{x + 1}" y="{y + 9}" font-size="9" fill="#fff">{name}</text>')
    shapes.append(f'<text x="{width // 2}" y="{width + 17}" text-anchor="middle">{caption(state)}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{width + 24}" role="img" '
        f'font-family="sans-serif" font-size="14"><title>{state.fen}</title>{"".join(shapes)}</svg>'
    )


def _squares(state: State) -> Iterator[tuple[int, int, int, str]]:
    """Each square, its row and column from the top left, and its piece's colour or nothing."""
    board = state.ruleset.board
    colours = {square: state.ruleset.colour(side) for side in Side for square in state.position.pieces(side)}
    for (row, column), square in board.square_at.items():
        yield square, board.size - 1 - row, column, colours.get(square, "")
