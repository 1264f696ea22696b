"""Finds the games in one part of a file, so that no step takes long or holds the whole text."""

from collections.abc import Iterable, Iterator

from games.engine.pdn import PdnError, decoding, reader
from games.engine.pdn.record import WrittenGame
from games.study.library import batches, storage
from games.study.library.refusals import ScanFault
from games.study.models import Scan

# In characters. Real games take 0.2 s for that many, and nothing but brackets ten times as long.
LENGTH = 2**18
# The cut at a part's end may change how the games next to it read, so they are left for the next part.
_GAMES_AT_THE_CUT = 2
# A part grows until it has a game besides those.
_MOST_GROWTH = 16


class Part:
    def __init__(self, scan: Scan, games: list[WrittenGame], is_last: bool) -> None:
        self.length = sum(len(game.text) for game in games)
        self.count, self.is_last = len(games), is_last
        # What the games count for, and the work of replaying them.
        self.size = sum(map(storage.expected_size, games))
        self.turns = sum(map(batches.turns_in, games))
        # Not yet saved, and numbered from the start of the file.
        self.unread = batches.make(games, first=scan.count + 1, place=scan.places)


def next_part(scan: Scan, chunks: Iterable[bytes]) -> Part:
    encoding = scan.encoding or scan.file.detected
    is_guess = not scan.encoding and decoding.is_code_page(encoding)
    pieces = _after(decoding.decode(chunks, encoding, is_chosen=bool(scan.encoding)), scan.offset)
    text, length = "", LENGTH
    while length <= LENGTH * _MOST_GROWTH:
        while len(text) <= length and (piece := next(pieces, None)) is not None:
            text += piece
        is_last = len(text) <= length
        games = reader.find_games(
            decoding.tidied(text[:length]), scan.ruleset, storage.MOST_GAMES + 1, is_guess=is_guess
        )
        if is_last or (games := _before_the_cut(games)):
            return Part(scan, games, is_last)
        length *= 4
    raise PdnError(ScanFault.FEW_GAMES(game=scan.count + 1, most=LENGTH * _MOST_GROWTH))


def _before_the_cut(games: list[WrittenGame]) -> list[WrittenGame]:
    """The next part begins with a game that has moves, if it can. Those with none are read by that game."""
    cut = max(0, len(games) - _GAMES_AT_THE_CUT)
    return games[: next((index for index in range(cut, 0, -1) if games[index].moves), cut)]


def _after(pieces: Iterator[str], offset: int) -> Iterator[str]:
    for piece in pieces:
        yield piece[offset:]
        offset = max(0, offset - len(piece))
