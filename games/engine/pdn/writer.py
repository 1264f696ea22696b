import re

from games.engine.board import Side
from games.engine.notation import read_fen
from games.engine.pdn import kinds
from games.engine.pdn.reader import standard_result
from games.engine.pdn.record import START_FEN, Record
from games.engine.pdn.replay import move_number

_WIDTH = 79
_DERIVED_TAGS = {"gametype", "ruleset", "fen", "setup", "variant"}


def write(record: Record) -> str:
    """One game as PDN 3.0. Games can be joined with a blank line."""
    return write_with_moves(record, [str(move) for move in record.moves])


def write_with_moves(record: Record, moves: list[str]) -> str:
    """For moves that are already in full notation, which spares a long history its replay."""
    result = standard_result(record.tags.get("Result", "")) or "*"
    tags = {name: value for name, value in record.tags.items() if name.lower() not in _DERIVED_TAGS}
    tags["Result"] = result
    tags |= kinds.INTERNATIONAL_TAGS if record.ruleset == "international" else kinds.AMERICAN_TAGS
    if record.fen != START_FEN:
        tags |= {"SetUp": "1", "FEN": record.fen}
    header = [f'[{_name(name)} "{_escaped(value)}"]' for name, value in tags.items()]
    return "\n".join([*header, "", *_move_lines(record.fen, moves, result), ""])


def _name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w{0,40}", name):
        raise ValueError(f"{name!r} cannot be the name of a PDN tag.")
    return name


def _escaped(value: str) -> str:
    one_line = "".join(char if char.isprintable() else " " for char in value)
    return one_line.replace("\\", "\\\\").replace('"', '\\"')


def _move_lines(fen: str, moves: list[str], result: str) -> list[str]:
    first_mover = read_fen(fen).turn
    words = []
    for index, move in enumerate(moves):
        is_reds = (index % 2 == 0) == (first_mover is Side.RED)
        if is_reds:
            words.append(f"{move_number(index, first_mover)}. {move}")
        else:
            words.append(f"1... {move}" if index == 0 else move)
    lines = [""]
    for word in [*words, result]:
        if len(lines[-1]) + len(word) >= _WIDTH:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines
