"""Reading has two steps: finding a file's games, which is quick, and replaying each."""

import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from games.engine import moves, tree
from games.engine.board import START, Position, Side
from games.engine.errors import FenError, quote
from games.engine.notation import read_fen, says_who_moves, write_fen
from games.engine.pdn import budget, decoding, inference, kinds, players, replay
from games.engine.pdn.draft import Draft
from games.engine.pdn.record import START_FEN, BadGameError, OtherGameError, PdnError, Record
from games.engine.pdn.results import WINNERS, standard_result
from games.engine.pdn.scanner import Scanner
from games.engine.pdn.squares import View, path_of
from games.engine.pdn.tags import MAX_LENGTH
from games.engine.pdn.variations import Annotator, keep_unread
from games.engine.rulesets import Ruleset

MEGABYTE = 1024 * 1024
MAX_BYTES = 2 * MEGABYTE
MAX_GAMES = 5_000

# To tell which kind of draughts a file holds, this many of its games are replayed, for this many turns.
_SAMPLE_GAMES = 15
_SAMPLE_TURNS = 200

_GUESSED_CODE_PAGE = "The file is not Unicode. If its letters look wrong, choose its encoding."
_LONG_FEN = f"its FEN is longer than {MAX_LENGTH} characters"


class Limits(NamedTuple):
    megabytes: int = MAX_BYTES // MEGABYTE
    games: int = MAX_GAMES


class TooLargeError(PdnError):
    pass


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
    # As `tree.notes_as_json` gives them.
    notes: dict[str, Any] = field(default_factory=dict)
    # The reader's choice, for a game whose tags do not say.
    ruleset: str | None = None
    # The text that follows the `fault`.
    unread: str = ""
    # A game with no moves, such as a forfeit, names its sides as the game that began with this move does.
    move_nearby: str = ""
    # It is also of the kind that most of its file is, if any: a ruleset, or the name of another game.
    kind_of_file: str = ""
    # The games' texts, one after another, are the file's.
    text: str = ""
    # A result or a star closes it.
    has_ending: bool = False

    @property
    def size(self) -> int:
        """In turns, with its variations."""
        return tree.from_json(self.moves, self.notes).size


def read(data: bytes | str, encoding: str | None = None, ruleset: str | None = None) -> list[Record]:
    """One record for each game. A bad game gets an `error`; only a bad file raises `PdnError`."""
    return [read_game(game) for game in split(data, encoding, ruleset)]


def split(
    data: bytes | str,
    encoding: str | None = None,
    ruleset: str | None = None,
    limits: Limits = Limits(),  # noqa: B008
) -> list[WrittenGame]:
    """The only step that can refuse the file."""
    require_size(len(data if isinstance(data, bytes) else data.encode(errors="replace")), limits)
    text, is_guess = decoding.to_text(data, encoding)
    games = find_games(text, ruleset, limits.games + 1, is_guess=is_guess)
    require_count(len(games), limits)
    return games


def require_size(size: int, limits: Limits) -> None:
    if size > limits.megabytes * MEGABYTE:
        raise TooLargeError(f"The file is larger than {limits.megabytes} MB. Split it, and import the parts.")


def require_count(games: int, limits: Limits) -> None:
    if games > limits.games:
        raise TooLargeError(f"The file has more than {limits.games:,} games. Split it, and import the parts.")


def find_games(text: str, ruleset: str | None, most: int, *, is_guess: bool) -> list[WrittenGame]:
    """In text that `decoding` has tidied. It may be the part of a file from any game on."""
    chosen = Ruleset(ruleset) if ruleset else None
    games = [
        _written(number, draft, text[draft.start : draft.end], chosen, is_guess)
        for number, draft in enumerate(islice(Scanner(text).games(), most), start=1)
    ]
    share = budget.share_of_file(len(games) or 1)
    move = next(filter(None, map(_opening_move, games)), "")
    kind = "" if chosen or all(game.moves for game in games) else _usual_kind(games)
    for index, game in enumerate(games):
        move = _opening_move(game) or move
        games[index] = replace(game, steps=game.steps + share)
        if not game.moves:
            games[index] = replace(games[index], move_nearby=move, kind_of_file=kind)
    return games


def _usual_kind(games: list[WrittenGame]) -> str:
    """That of more than half of an even sample of the games with moves, or else of those with a fault."""
    played = [game for game in games if game.moves] or [game for game in games if game.fault]
    sample = played[:: len(played) // (_SAMPLE_GAMES + 1) + 1]
    counts = Counter(map(_kind, sample))
    return next((kind for kind, count in counts.items() if 2 * count > len(sample)), "")


def _kind(game: WrittenGame) -> str:
    try:
        rulesets, is_tagged = _rulesets(game)
        start, written = _start(game, rulesets[0], []), game.moves[:_SAMPLE_TURNS]
        reading = inference.best_reading(start, rulesets, written, game.steps, is_tagged=is_tagged)
    except OtherGameError as error:
        return error.name
    except FenError:
        return ""
    return reading.other_game or reading.ruleset


def _rulesets(game: WrittenGame) -> tuple[list[Ruleset], bool]:
    """Those to try in turn, and whether the tags name the first."""
    tagged = kinds.ruleset_of(game.tags)
    if not tagged and game.kind_of_file not in ("", *Ruleset):
        raise OtherGameError(game.kind_of_file, "it has no moves, and the file’s other games are")
    named = [Ruleset(name) for name in dict.fromkeys((tagged, game.ruleset)) if name]
    return named or ([Ruleset(game.kind_of_file)] if game.kind_of_file else list(Ruleset)), bool(tagged)


def _opening_move(game: WrittenGame) -> str:
    return game.moves[0] if game.moves and "FEN" not in game.tags else ""


def _written(number: int, draft: Draft, text: str, ruleset: Ruleset | None, is_guess: bool) -> WrittenGame:
    tags, notes = draft.tags.kept, tree.notes_as_json(draft.main)
    tagged, ending = standard_result(tags.get("Result", "")), standard_result(draft.result)
    if tagged or ending:
        tags["Result"] = tagged or ending
    if tagged and ending and tagged != ending:
        draft.remark(f"The moves end with {ending}, but the Result tag says {tagged}, which is kept.")
    if is_guess and not f"{tags}{notes}".isascii():
        draft.remark(_GUESSED_CODE_PAGE)
    steps = budget.steps_for(draft.main.size)
    if "FEN" in draft.tags.shortened:  # What is left of it might be another position.
        del tags["FEN"]
        draft.fault = _LONG_FEN
    note = " ".join(filter(None, [draft.tags.note, *draft.remarks]))
    # A large file has a million moves, but few different ones.
    written = list(map(sys.intern, draft.main.moves))
    return WrittenGame(
        number,
        tags,
        written,
        draft.fault,
        note,
        steps,
        notes,
        ruleset,
        draft.unread,
        text=text,
        has_ending=bool(draft.result),
    )


def read_game(game: WrittenGame) -> Record:
    record = Record(tags=dict(game.tags))
    remarks = [game.note] if game.note else []
    try:
        fault = _fill(record, game, remarks)
    except BadGameError as error:
        fault, record.fen, record.source = f"{error}.", START_FEN, _by_itself(game)
    except FenError as error:
        fault, record.source = f"its FEN cannot be read. {error}", _by_itself(game)
    if fault:
        record.error = f"Game {game.number}: {fault}"
    record.note = " ".join(remarks)
    return record


def _by_itself(game: WrittenGame) -> str:
    """Its text, with a tag and an ending if it lacks them, so that it cannot run into another game."""
    text = game.text.strip()
    if not game.tags.keys() - {"Result"} and not text.startswith("["):
        text = f'[Event "?"]\n\n{text}'
    return f"{text}\n" if game.has_ending else f"{text}\n*\n"


def _fill(record: Record, game: WrittenGame, remarks: list[str]) -> str:
    """Gives what stopped the main line, if anything did."""
    if game.fault == _LONG_FEN:
        raise BadGameError(game.fault)
    rulesets, is_tagged = _rulesets(game)
    record.ruleset = rulesets[0]
    start = _start(game, rulesets[0], remarks)
    record.fen = write_fen(start)
    reading = inference.best_reading(start, rulesets, game.moves, game.steps, is_tagged=is_tagged)
    record.ruleset = reading.ruleset
    if reading.ruleset is not rulesets[0]:
        remarks.append(f"The ruleset was inferred: the moves fit {reading.ruleset.title()} rules alone.")
    elif kinds.is_czech(game.tags):
        remarks.append("This is Czech draughts, which was read under International rules.")
    elif game.kind_of_file == Ruleset.INTERNATIONAL and not is_tagged:
        remarks.append("The ruleset was inferred: the file’s other games are International.")
    remarks += _name_sides(record, game, start, reading.view)

    annotator = Annotator(reading.ruleset, reading.view, budget.Budget(game.steps))
    ply = replay.first_ply(start)
    written = tree.from_json(game.moves, game.notes)
    line = annotator.annotated(written, reading.replayed, start, ply)
    if reading.replayed.fault or game.unread:
        keep_unread(line, written, reading.replayed.used, game.unread)
    record.moves, record.comment, record.annotations = line.moves, line.comment, line.annotations
    remarks += annotator.remarks
    if game.fault and not reading.replayed.fault:
        return f"at move {replay.move_number(ply + len(record.moves))}, {game.fault}."
    return reading.replayed.fault


def _start(game: WrittenGame, ruleset: Ruleset, remarks: list[str]) -> Position:
    if not (fen := game.tags.get("FEN", "").strip()):
        return START
    start = read_fen(fen)
    if not says_who_moves(fen):
        # A FEN's letters run from the second side's edge.
        view = View(turned=inference.uses_letters(game.moves))
        second = replace(start, turn=Side.BLACK)
        if game.moves and moves.can_move(path_of(game.moves[0], view)[0], second, ruleset):
            start = second
        remarks.append(f"The FEN does not say who moves, so that was inferred: {start.turn.title()}.")
    if (
        start == replace(START, turn=Side.BLACK)
        and inference.uses_letters(game.moves)
        and _is_white_first(game)
    ):
        return START  # A whole game that White begins.
    return start


def _is_white_first(game: WrittenGame) -> bool:
    """For a game from the usual start. White is the side on 21 to 32, or on the ranks 1 to 3."""
    if not (move := game.moves[0] if game.moves else game.move_nearby):
        return False
    if inference.uses_letters([move]):
        return move[1] <= "4" and not kinds.says_black_starts(game.tags)
    return path_of(move, View())[0] > 20 and bool(game.moves or not kinds.says_black_starts(game.tags))


def _name_sides(record: Record, game: WrittenGame, start: Position, view: View) -> list[str]:
    """In games where White begins, 1-0 is its win."""
    remarks = []
    by_letters = inference.uses_letters(game.moves) and not kinds.says_black_starts(game.tags)
    if start == START:
        # Numbers from White's side that were not turned are a misprint.
        record.white_first = _is_white_first(game) and (by_letters or view.turned or not game.moves)
    elif by_letters and view.turned and record.winner:
        record.tags["Result"] = next(result for result, side in WINNERS.items() if side is not record.winner)
        remarks.append("With squares in letters, 1-0 was taken for a win by “White”.")
    first, second = players.name_tags(record.tags, record.white_first)
    if record.white_first and ("white" in first.lower() or "black" in second.lower() or view.turned):
        remarks.append("In this file “White” moves first, so that side is Red here.")
    elif first not in ("Black", "") or second not in ("White", ""):
        named = [
            f"{quote(tag)} for the {order}" for tag, order in ((first, "first"), (second, "second")) if tag
        ]
        remarks.append(f"The players were told from the tags: {' and '.join(named)} mover.")
    return remarks
