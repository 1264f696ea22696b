"""Reading has two steps: finding a file's games, which is quick, and replaying each."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from games.engine import tree
from games.engine.board import Side
from games.engine.errors import FenError, quote
from games.engine.messages import Message, SideName
from games.engine.notation import says_who_moves, write_fen
from games.engine.pdn import decoding, inference, kinds, players, replay
from games.engine.pdn.draft import Draft
from games.engine.pdn.record import BadGameError, PdnError, Record, WrittenGame
from games.engine.pdn.results import RESULT_FOR, standard_result
from games.engine.pdn.scanner import Scanner
from games.engine.pdn.sentences import FileFault, GameFault, PdnWarning
from games.engine.pdn.squares import uses_letters
from games.engine.pdn.tags import MAX_LENGTH
from games.engine.pdn.variations import Annotator, keep_unread
from games.engine.rulesets import DEFAULT_RULESET, Ruleset

MEGABYTE = 1024 * 1024
MAX_BYTES = 2 * MEGABYTE
MAX_GAMES = 5_000

# To tell which kind of draughts a file holds, this many of its games are replayed, for this many turns.
_SAMPLE_GAMES = 15
_SAMPLE_TURNS = 200
# A game's budget never depends on what other games spent. So games can be read in any order, and a file's
# total is in proportion to its size.
_STEPS_FOR_A_TURN = 2
_STEPS_FOR_A_GAME = 150
# Shared equally, so a composed problem with a great many routes can be read in a small file.
_STEPS_FOR_A_FILE = 20_000


def read(data: bytes | str, encoding: str | None = None, ruleset: str | None = None) -> list[Record]:
    """One record for each game. A bad game gets an `error`; only a bad file raises `PdnError`."""
    return [read_game(game) for game in split(data, encoding, ruleset)]


def split(data: bytes | str, encoding: str | None = None, ruleset: str | None = None) -> list[WrittenGame]:
    """The only step that can refuse the file."""
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise PdnError(FileFault.TOO_LARGE(megabytes=MAX_BYTES // MEGABYTE))
    text, is_guess = decoding.to_text(data, encoding)
    games = find_games(text, ruleset, MAX_GAMES + 1, is_guess=is_guess)
    if len(games) > MAX_GAMES:
        raise PdnError(FileFault.TOO_MANY_GAMES(most=MAX_GAMES))
    return games


def find_games(text: str, ruleset: str | None, most: int, *, is_guess: bool) -> list[WrittenGame]:
    """In text that `decoding` has tidied. It may be the part of a file from any game on."""
    chosen = Ruleset(ruleset) if ruleset else None
    games = [
        _written(number, draft, text[draft.start : draft.end], chosen, is_guess)
        for number, draft in enumerate(islice(Scanner(text).games(), most), start=1)
    ]
    move = next(filter(None, map(_opening_move, games)), "")
    kind = "" if chosen or all(game.moves for game in games) else _usual_kind(games)
    for game in games:
        game.steps += _STEPS_FOR_A_GAME + _STEPS_FOR_A_FILE // len(games)
        move = _opening_move(game) or move
        if not game.moves:
            game.move_nearby, game.kind_of_file = move, kind
    return games


def _usual_kind(games: list[WrittenGame]) -> str | Message:
    """That of more than half of an even sample of the games with moves, or else of those with a fault."""
    played = [game for game in games if game.moves] or [game for game in games if game.fault]
    found = [_kind(game) for game in played[:: len(played) // (_SAMPLE_GAMES + 1) + 1]]
    return next((kind for kind in found if 2 * found.count(kind) > len(found)), "")


def _kind(game: WrittenGame) -> str | Message:
    try:
        rulesets = inference.rulesets_for(game)
        inference.start_of(game, rulesets[0])  # A game with a bad FEN says nothing of its file.
        reading = inference.best_reading(replace(game, moves=game.moves[:_SAMPLE_TURNS]), rulesets)
    except kinds.OtherGameError as error:
        return error.kind
    except FenError:
        return ""
    return reading.other_kind or reading.view.ruleset


def _opening_move(game: WrittenGame) -> str:
    return game.moves[0] if game.moves and "FEN" not in game.tags else ""


def _written(number: int, draft: Draft, text: str, ruleset: Ruleset | None, is_guess: bool) -> WrittenGame:
    tags, notes = draft.tags.kept, tree.notes_as_json(draft.main)
    tagged, ending = standard_result(tags.get("Result", "")), standard_result(draft.result)
    if tagged or ending:
        tags["Result"] = tagged or ending
    if tagged and ending and tagged != ending:
        draft.warn(PdnWarning.TWO_RESULTS(ending=ending, tag=tagged))
    if is_guess and not f"{tags}{notes}".isascii():
        draft.warn(PdnWarning.GUESSED_CODE_PAGE())
    if "FEN" in draft.tags.shortened:  # What is left of it might be another position.
        del tags["FEN"]
        draft.fault = GameFault.LONG_FEN(most=MAX_LENGTH)
    # A large file has a million moves, but few different ones.
    written = list(map(sys.intern, draft.main.moves))
    warnings, steps = draft.tags.warnings + draft.warnings, _STEPS_FOR_A_TURN * draft.main.size
    game = WrittenGame(number, tags, written, draft.fault, warnings, steps, notes, ruleset)
    game.unread, game.text, game.has_ending = draft.unread, text, bool(draft.result)
    return game


def read_game(game: WrittenGame) -> Record:
    rulesets, warnings = [DEFAULT_RULESET], list(game.warnings)
    try:
        if game.fault and game.fault.code is GameFault.LONG_FEN:
            raise BadGameError(game.fault)
        rulesets = inference.rulesets_for(game)
        turn = inference.start_of(game, rulesets[0]).turn
        if not says_who_moves(game.tags.get("FEN", "")):
            warnings.append(PdnWarning.TURN_INFERRED(side=SideName(rulesets[0], turn)))
        record = _record(game, inference.best_reading(game, rulesets), rulesets[0])
    except (BadGameError, FenError) as error:
        record = Record(rulesets[0], "", dict(game.tags), source=_by_itself(game))
        record.fault = GameFault.BAD_FEN(reason=error.message) if type(error) is FenError else error.message
    record.warnings = warnings + record.warnings
    record.fault = record.fault and GameFault.IN_GAME(game=game.number, fault=record.fault)
    return record


def _by_itself(game: WrittenGame) -> str:
    """Its text, with a tag and an ending if it lacks them, so that it cannot run into another game."""
    text = game.text.strip()
    if not game.tags.keys() - {"Result"} and not text.startswith("["):
        text = f'[Event "?"]\n\n{text}'
    return f"{text}\n" if game.has_ending else f"{text}\n*\n"


def _record(game: WrittenGame, reading: inference.Reading, expected: Ruleset) -> Record:
    ruleset, start, replayed = reading.view.ruleset, reading.start, reading.replayed
    annotator, ply = Annotator(reading.view, replay.Budget(game.steps)), reading.ply
    written = tree.from_json(game.moves, game.notes)
    line = annotator.annotated(written, replayed, ply)
    if replayed.fault or game.unread:
        keep_unread(line, written, replayed.used, game.unread)
    record = Record(ruleset, write_fen(start, ruleset), dict(game.tags), line.moves, replayed.fault)
    record.comment, record.annotations, record.positions = line.comment, line.annotations, replayed.positions
    if game.fault and not replayed.fault:
        number = replay.move_number(ply + len(line.moves))
        record.fault = game.fault.code(**game.fault.arguments, number=number)
    record.warnings = [*_inferred(game, ruleset, expected), *_name_sides(record, game, reading)]
    record.warnings += annotator.warnings
    return record


def _inferred(game: WrittenGame, ruleset: Ruleset, expected: Ruleset) -> Iterator[Message]:
    if ruleset is not expected:
        yield PdnWarning.RULESET_OF_MOVES(ruleset=ruleset)
    elif kinds.is_czech(game.tags) and not kinds.is_czech(ruleset.notation.pdn_tags):
        yield PdnWarning.CZECH()
    elif game.kind_of_file == ruleset != DEFAULT_RULESET and not kinds.ruleset_of(game.tags):
        yield PdnWarning.RULESET_OF_FILE(ruleset=ruleset)


def _name_sides(record: Record, game: WrittenGame, reading: inference.Reading) -> Iterator[Message]:
    """In games where White begins, 1-0 is its win."""
    ruleset, is_turned = record.ruleset, reading.view.turned
    by_letters = uses_letters(game.moves) and not kinds.says_black_starts(game.tags)
    if reading.start == ruleset.start:
        # Numbers from the second side's end that were not turned are a misprint.
        if by_letters or is_turned or not game.moves:
            record.swapped = inference.looks_swapped(game, ruleset)
    elif by_letters and is_turned and record.winner:
        record.tags["Result"] = RESULT_FOR[record.winner.opponent]
        yield PdnWarning.WHITE_WON()
    (first, second), usual = record.name_tags, players.colours(ruleset)
    if record.swapped and (
        is_turned or usual[1].lower() in first.lower() or usual[0].lower() in second.lower()
    ):
        yield PdnWarning.SWAPPED(colour=quote(usual[1]), side=SideName(ruleset, Side.RED))
    elif first not in (usual[0], "") or second not in (usual[1], ""):
        if first and second:
            yield PdnWarning.PLAYERS(first=quote(first), second=quote(second))
        else:
            yield (PdnWarning.FIRST_PLAYER if first else PdnWarning.SECOND_PLAYER)(tag=quote(first or second))
