"""A piece as a picture of any size: a turned disc, lit from the top left."""

from functools import cache

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

_COLOURS = {"red": "#cf3427", "black": "#2b2a2e", "white": "#f4ecd9"}
_GOLD, _GOLD_EDGE = "#f6cd55", "#5a3d0c"
# Pillow's shapes have hard edges, so each piece is drawn larger and then shrunk.
_OVERSAMPLING = 3
# Lengths are in hundredths of the picture's side.
_RADIUS, _FACE_Y, _THICKNESS = 40, 47, 6
_CROWN = ((31, 55), (27, 34), (40, 43), (50, 27), (60, 43), (73, 34), (69, 55))
_CROWN_BAND = (31, 58, 69, 64)
# The face's height at each distance from its centre: a dish, two grooves, and a rounded rim.
_PROFILE = (
    (0, -2.4), (8, -2.2), (14, -1.7), (16, -2.6), (18, -1.3), (24, -0.9), (26, -2.2), (28, -0.6),
    (31, 0.5), (34, 0.7), (36.5, 0.2), (38.5, -1), (40, -3),
)  # fmt: skip


@cache
def piece(colour: str, is_king: bool, size: int) -> Image.Image:
    side = size * _OVERSAMPLING
    picture = Image.new("RGBA", (side, side))
    picture.paste((0, 0, 0, 130), mask=_disc(side, _FACE_Y + _THICKNESS + 2.5))
    picture = picture.filter(ImageFilter.GaussianBlur(side / 55))
    edge = tuple(round(part * 0.58) for part in ImageColor.getrgb(_COLOURS[colour]))
    picture.paste(edge, mask=ImageChops.lighter(_disc(side, _FACE_Y + _THICKNESS), _disc(side, _FACE_Y + 3)))
    picture.paste(_face(_COLOURS[colour], side), mask=_disc(side, _FACE_Y))
    if is_king:
        _crown(ImageDraw.Draw(picture), side / 100)
    return picture.reduce(_OVERSAMPLING)


def _disc(side: int, centre_y: float) -> Image.Image:
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).circle((side / 2, centre_y * side / 100), _RADIUS * side / 100, fill=255)
    return mask


def _face(colour: str, side: int) -> Image.Image:
    y, x = np.indices((side, side), np.float32) * (100 / side)
    x, y = x - 50, y - _FACE_Y
    distance = np.hypot(x, y) + 0.01
    distances, heights = np.array(_PROFILE).T
    slope = np.interp(
        distance, distances[:-1] + np.diff(distances) / 2, np.diff(heights) / np.diff(distances)
    )
    light = np.tanh(slope * (0.5 * x + 0.87 * y) / distance - (x + 2 * y) / 420)[..., None]
    base = np.array(ImageColor.getrgb(colour))
    lit = np.where(light > 0, base + (255 - base) * light * 0.5, base * (1 + light * 0.55))
    return Image.fromarray(lit.astype(np.uint8))


def _crown(pen: ImageDraw.ImageDraw, unit: float) -> None:
    for drop, fill in ((1.4, _GOLD_EDGE), (0, _GOLD)):
        left, top, right, bottom = _CROWN_BAND
        pen.polygon([(x * unit, (y + drop) * unit) for x, y in _CROWN], fill)
        band = [left * unit, (top + drop) * unit, right * unit, (bottom + drop) * unit]
        pen.rounded_rectangle(band, 1.5 * unit, fill)
        for x, y in _CROWN[1::2]:
            pen.circle((x * unit, (y + drop) * unit), 3 * unit, fill)
