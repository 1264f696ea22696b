import re
from dataclasses import dataclass
from itertools import islice

from games.engine.board import START
from games.engine.errors import FenError
from games.engine.notation import read_fen, write_fen
from games.engine.pdn import budget, decoding, kinds, replay, scanner
from games.engine.pdn.record import BadGameError, PdnError, Record
from games.engine.pdn.tags import MAX_LENGTH

MAX_BYTES = 2 * 1024 * 1024
MAX_GAMES = 5_000


@dataclass(frozen=True)
class WrittenGame:
    """A game that has been found but not replayed. It is plain data, and can be read without its file."""

    number: int
    tags: dict[str, str]
    moves: list[str]
    # What went wrong after the last of `moves`.
    fault: str
    note: str
    # The work that its replay may take.
    steps: int


def read(data: bytes | str) -> list[Record]:
    """One record for each game. A bad game gets an `error`; only a bad file raises `PdnError`."""
    return [read_game(game) for game in split(data)]


def split(data: bytes | str) -> list[WrittenGame]:
    """The quick part of reading, and the only one that can refuse the file."""
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise PdnError("The file is larger than 2 MB. Split it, and import the parts.")
    drafts = list(islice(scanner.scan(decoding.to_text(data)), MAX_GAMES + 1))
    if len(drafts) > MAX_GAMES:
        raise PdnError(f"The file has more than {MAX_GAMES:,} games. Split it, and import the parts.")
    return [_written(number, draft, len(drafts)) for number, draft in enumerate(drafts, start=1)]


def _written(number: int, draft: scanner.Draft, games: int) -> WrittenGame:
    tags = draft.tags.kept
    if result := standard_result(tags.get("Result", "")) or standard_result(draft.result):
        tags["Result"] = result
    steps = budget.steps_for(len(draft.moves), games)
    if "FEN" in draft.tags.shortened:  # What is left of it might be another position.
        del tags["FEN"]
        return WrittenGame(number, tags, [], f"its FEN is longer than {MAX_LENGTH} characters", "", steps)
    return WrittenGame(number, tags, draft.moves, draft.fault, draft.tags.note, steps)


def read_game(game: WrittenGame) -> Record:
    record = Record(tags=game.tags, note=game.note)
    try:
        record.ruleset = kinds.ruleset_of(game.tags)
        start = START
        if game.tags.get("FEN", "").strip():
            start = read_fen(game.tags["FEN"])
            record.fen = write_fen(start)
        record.moves, fault = replay.replay(start, record.ruleset, game.moves, budget.Budget(game.steps))
        if game.fault and not fault:
            fault = f"at move {replay.move_number(len(record.moves), start.turn)}, {game.fault}."
    except BadGameError as error:
        fault = f"{error}."
    except FenError as error:
        fault = f"its FEN cannot be read. {error}"
    if fault:
        record.error = f"Game {game.number}: {fault}"
    return record


def standard_result(text: str) -> str:
    """1-0, 0-1 or 1/2-1/2 for any way of writing them, and otherwise empty."""
    scores = re.findall(r"1/2|½|0[.,]5|\d", text[:20])
    if len(scores) != 2 or scores == ["0", "0"]:
        return ""
    if scores[0] == scores[1]:
        return "1/2-1/2"
    if scores[1] == "0":
        return "1-0"
    return "0-1" if scores[0] == "0" else ""
