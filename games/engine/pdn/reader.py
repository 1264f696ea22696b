import re
from itertools import islice

from games.engine.board import START
from games.engine.errors import FenError
from games.engine.notation import read_fen, write_fen
from games.engine.pdn import decoding, kinds, replay, scanner
from games.engine.pdn.record import BadGameError, PdnError, Record

MAX_BYTES = 2 * 1024 * 1024
MAX_GAMES = 5_000


def read(data: bytes | str) -> list[Record]:
    """One record for each game. A bad game gets an `error`; only a bad file raises `PdnError`."""
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise PdnError("The file is larger than 2 MB. Split it, and import the parts.")
    drafts = list(islice(scanner.scan(decoding.to_text(data)), MAX_GAMES + 1))
    if len(drafts) > MAX_GAMES:
        raise PdnError(f"The file has more than {MAX_GAMES:,} games. Split it, and import the parts.")
    return [_record(number, draft) for number, draft in enumerate(drafts, start=1)]


def _record(number: int, draft: scanner.Draft) -> Record:
    record = Record(tags=draft.tags)
    if result := standard_result(draft.tags.get("Result", "")) or standard_result(draft.result):
        record.tags["Result"] = result
    try:
        record.ruleset = kinds.ruleset_of(draft.tags)
        start = read_fen(draft.tags["FEN"]) if draft.tags.get("FEN", "").strip() else START
        record.fen = write_fen(start)
        record.moves, fault = replay.replay(start, record.ruleset, draft.moves)
        if draft.fault and not fault:
            fault = f"at move {replay.move_number(len(record.moves), start.turn)}, {draft.fault}."
    except BadGameError as error:
        fault = f"{error}."
    except FenError as error:
        fault = f"its FEN cannot be read. {error}"
    if fault:
        record.error = f"Game {number}: {fault}"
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
