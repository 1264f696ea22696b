"""A position as a PNG. It has no words, so it suits every language and needs no font.

The board is in the middle, since some apps crop the picture to a square.
"""

from dataclasses import dataclass
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFilter

from games.engine import Position, Ruleset, Side
from games.previews.pieces import piece

WIDTH, HEIGHT = 1200, 630
# Both 8 and 10 divide it, so every square has sharp edges.
_BOARD = 560
_LEFT, _TOP = (WIDTH - _BOARD) // 2, (HEIGHT - _BOARD) // 2
_FRAME_WIDTH = 14
_TABLE, _FRAME = "#e6d8bb", "#3b2a1e"
_LIGHT, _DARK, _LAST_MOVE = "#ecdfbf", "#47795a", "#86963f"
_EMBLEM = 250


@dataclass(frozen=True)
class Scene:
    ruleset: Ruleset
    position: Position
    bottom: Side = Side.RED
    last_move: tuple[int, ...] = ()
    winner: Side | None = None


def draw(scene: Scene) -> bytes:
    ruleset, position = scene.ruleset, scene.position
    picture, size = _table().copy(), _BOARD // ruleset.board.size
    for square in ruleset.board.squares:
        x, y = corner_of(square, scene)
        picture.paste(_LAST_MOVE if square in scene.last_move else _DARK, (x, y, x + size, y + size))
    for side in Side:
        for square in position.pieces(side):
            sprite = piece(ruleset.colour(side), square in position.kings, size)
            picture.paste(sprite, corner_of(square, scene), sprite)
        # Each side has a large piece at its end of the table, and the winner's is crowned.
        emblem = piece(ruleset.colour(side), side is scene.winner, _EMBLEM)
        place = (30, HEIGHT - 40 - _EMBLEM) if side is scene.bottom else (WIDTH - 30 - _EMBLEM, 40)
        picture.paste(emblem, place, emblem)
    picture.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def corner_of(square: int, scene: Scene) -> tuple[int, int]:
    """The square's top left pixel."""
    board = scene.ruleset.board
    row, column = board.coordinates(square)
    last, size = board.size - 1, _BOARD // board.size
    row, column = (last - row, column) if scene.bottom is Side.RED else (row, last - column)
    return _LEFT + column * size, _TOP + row * size


@cache
def _table() -> Image.Image:
    """The frame with its shadow, around a board that is all light."""
    board = (_LEFT, _TOP, _LEFT + _BOARD, _TOP + _BOARD)
    frame = Image.new("L", (2 * WIDTH, 2 * HEIGHT))
    outline = [2 * (edge + way * _FRAME_WIDTH) for edge, way in zip(board, (-1, -1, 1, 1), strict=True)]
    ImageDraw.Draw(frame).rounded_rectangle(outline, 2 * _FRAME_WIDTH, fill=255)
    frame = frame.reduce(2)
    table = Image.new("RGB", (WIDTH, HEIGHT), _TABLE)
    table.paste("#8a7859", (0, 6), frame.filter(ImageFilter.GaussianBlur(10)))
    table.paste(_FRAME, mask=frame)
    table.paste(_LIGHT, board)
    return table
