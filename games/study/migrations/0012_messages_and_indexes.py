"""Turns the library's stored sentences into codes, and leaves no collection that needs work when opened.

It has its own copy of the index's layout, so that it runs whatever becomes of the models and the library.
"""

import hashlib
import json
import re
import secrets
import struct
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from string import Formatter
from typing import Any

from anyascii import anyascii
from django.db import migrations, models
from django.db.models import F
from django.utils import translation

from games.engine import Game, pdn, tree
from games.study.models.fields import MessageField

SEGMENT = 512
RESULTS = ("*", "1-0", "1/2-1/2", "0-1")
START_FEN = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
# The row and column of each square.
PLACES = {n + 1: (n // 4, 6 - 2 * (n % 4) + n // 4 % 2) for n in range(32)}
SQUARES = {place: square for square, place in PLACES.items()}
# As they were stored.
SENTENCES = {
    "PdnWarning.GUESSED_CODE_PAGE": (
        "The file is not Unicode. If its letters look wrong, choose its encoding."
    ),
    "PdnWarning.TEXT_OUTSIDE": "Text outside the game was left out, from {words}.",
    "PdnWarning.REPEATED_TAG": "The tag {tag} is given again, as {value}. The first is kept.",
    "PdnWarning.TAGS_CUT": "Tags cut to {most} characters: {tags}.",
    "PdnWarning.TAGS_LEFT_OUT": (
        "Tags left out, past the limit of {most} tags or {characters:,} characters: {tags:,}."
    ),
    "PdnWarning.COMMENTS_CUT": (
        "Comments were cut at {most:,} characters for a move, or {total:,} for the game."
    ),
    "PdnWarning.MARKS_CUT": "Marks were cut at {most} for a move.",
    "PdnWarning.VARIATIONS_CUT": "Variations were cut at {most:,} turns in all.",
    "PdnWarning.VARIATION_CUT": "A variation was cut: {fault}",
    "PdnWarning.VARIATION_LEFT_OUT": "A variation was left out: {fault}",
    "PdnWarning.VARIATION_OF_NOTHING": "A variation was left out, since there is no move for it to replace.",
    "PdnWarning.VARIATION_MOVED": (
        "The variation {move} fits only one turn later, at move {number}, and was put there."
    ),
    "PdnWarning.OTHER_VARIATIONS": "Other variations that were cut or moved: {others:,}.",
    "PdnWarning.TWO_RESULTS": "The moves end with {ending}, but the Result tag says {tag}, which is kept.",
    "PdnWarning.RULESET_OF_MOVES": "The ruleset was inferred: the moves fit {ruleset:label} rules alone.",
    "PdnWarning.RULESET_OF_FILE": "The ruleset was inferred: the file’s other games are {ruleset:label}.",
    "PdnWarning.CZECH": "This is Czech draughts, which was read under International rules.",
    "PdnWarning.TURN_INFERRED": "The FEN does not say who moves, so that was inferred: {side}.",
    "PdnWarning.WHITE_WON": "With squares in letters, 1-0 was taken for a win by “White”.",
    "PdnWarning.SWAPPED": "In this file {colour} moves first, so that side is {side} here.",
    "PdnWarning.FIRST_PLAYER": "The players were told from the tags: {tag} for the first mover.",
    "PdnWarning.SECOND_PLAYER": "The players were told from the tags: {tag} for the second mover.",
    "PdnWarning.PLAYERS": (
        "The players were told from the tags: {first} for the first and {second} for the second mover."
    ),
    "GameFault.IN_GAME": "Game {game}: {fault}",
    "GameFault.LONG_FEN": "its FEN is longer than {most} characters.",
    "GameFault.BAD_FEN": "its FEN cannot be read. {reason}",
    "GameFault.NOT_A_MOVE": "at move {number}, {word} is not a move.",
    "GameFault.STRAY_WORD": "at move {number}, {word} is not a move; put comments in braces.",
    "GameFault.ONE_SQUARE": "at move {number}, {word} is not a move; write both squares, like 11-15.",
    "GameFault.CHESS_MOVE": "at move {number}, {word} is a chess move, and this site reads checkers.",
    "GameFault.OPEN_TAG": "at move {number}, a tag has no closing bracket.",
    "GameFault.OPEN_COMMENT": "at move {number}, a comment is never closed with }}.",
    "GameFault.OPEN_VARIATION": "at move {number}, a variation is never closed with ).",
    "GameFault.TOO_LONG": (
        "at move {number}, the game passes the limit of {most:,} turns, so the rest is left out."
    ),
    "GameFault.AMBIGUOUS": "move {number}, {move}, is ambiguous. Write {routes:or}.",
    "GameFault.TOO_MANY_ROUTES": (
        "move {number}, {move}, has too many capture routes to try in a file this size. Import the game by "
        "itself."
    ),
    "GameFault.ILLEGAL": "move {number}, {move}, is illegal.",
    "GameFault.ILLEGAL_BECAUSE": "move {number}, {move}, is illegal. {reason}",
    "GameFault.NO_SUCH_SQUARE": "It names a square that is not in play.",
    "GameFault.ALREADY_OVER": "The game was already over.",
    "GameFault.BACKWARD_CAPTURE": (
        "A man captures backward, so this looks like {kind}, which this site does not play."
    ),
    "GameFault.MIRRORED": (
        "{fault} The moves fit a mirrored board, so this looks like {kind}, which this site does not play."
    ),
    "GameFault.OTHER_KIND": "this is {kind}, which this site does not play.",
    "GameFault.FILE_OF_OTHER_KIND": (
        "it has no moves, and the file’s other games are {kind}, which this site does not play."
    ),
    "OtherKind.CHESS": "chess",
    "OtherKind.TEN_BY_TEN": "10×10 international draughts",
    "OtherKind.ITALIAN": "Italian draughts",
    "OtherKind.POOL": "Pool draughts",
    "OtherKind.SPANISH": "Spanish draughts",
    "OtherKind.RUSSIAN": "Russian draughts",
    "OtherKind.BRAZILIAN": "Brazilian draughts",
    "OtherKind.CANADIAN": "Canadian draughts",
    "OtherKind.PORTUGUESE": "Portuguese draughts",
    "OtherKind.TURKISH": "Turkish draughts",
    "OtherKind.THAI": "Thai draughts",
    "OtherKind.FRISIAN": "Frisian draughts",
    "OtherKind.SPANTSIRETTI": "Spantsiretti draughts",
    "OtherKind.IBERIAN": "Spanish or Portuguese draughts",
    "OtherKind.MIRRORED": "Italian, Spanish or Portuguese draughts",
    "OtherKind.BACKWARD": "Russian, Brazilian or pool checkers",
    "OtherKind.NUMBERED": "a game of type {type}",
    "FenFault.NOT_FEN": (
        "{text} is not a FEN position. Give the side to move, then each side's squares, like {example}."
    ),
    "FenFault.TWO_PIECES": "Square {square} holds two pieces.",
    "FenFault.LIGHT_SQUARE": "{text} is a light square, where no piece can stand.",
    "FenFault.NOT_A_SQUARE": "{text} is not a square. Write 11 for a man and K11 for a king.",
    "FenFault.NO_SQUARE": "There is no square {square}: they run from 1 to {last}.",
    "FenFault.BACKWARD_RANGE": "The range {first}-{last} runs backward.",
    "MoveFault.AMBIGUOUS": "More than one route leads there. Choose {routes:or}.",
    "MoveFault.NO_PIECE": "{side} is to move, and has no piece on {square}.",
    "MoveFault.UNFINISHED": "That capture must go on from {square}.",
    "MoveFault.MUST_CAPTURE": "A capture is on offer, so you must take one.",
    "MoveFault.OUT_OF_REACH": "The piece on {origin} cannot move to {target} that way.",
    "FileFault.TOO_DEEP": "The file's variations are nested more than {most} deep.",
    "FileFault.TOO_MANY_WORDS": "The game that begins {line} has more than {most:,} words and marks.",
    "FileFault.NO_SUCH_ENCODING": "There is no text encoding named {encoding}.",
    "FileFault.WRONG_ENCODING": "The file is not in the encoding {encoding}. Choose another.",
    "FileFault.NOT_PDN": "{reason} Save the games as plain text, or paste them.",
    "FileFault.ZIP": "This is a zip archive or a word processor's document, not PDN.",
    "FileFault.PDF": "This is a PDF, not PDN.",
    "FileFault.RTF": "This is a rich text (RTF) document, not PDN.",
    "FileFault.WORD": "This is a Word document, not PDN.",
    "FileFault.COMPRESSED": "This is a compressed file, not PDN.",
    "FileFault.WEB_PAGE": "This is a web page, not PDN.",
    "FileFault.BINARY": "This is a binary file, not PDN.",
    "ScanFault.NO_GAME": "No game was found in that. A game has moves like 1. 11-15 23-19.",
    "ScanFault.OTHER_GAMES": "In that encoding the file does not have the same games. Choose another.",
    "ScanFault.FEW_GAMES": (
        "From game {game:,} on, {most:,} characters hold fewer than three games. Remove the text that is "
        "not part of a game."
    ),
    "ScanFault.NOT_IMPORTED": "“{file}” was not imported. {reason}",
    "ScanFault.NOT_READ_AGAIN": "“{file}” was not read again. {reason}",
    "LibraryRefusal.MANY_MEGABYTES": "Too many megabytes have been stored from here. Wait {wait}.",
    "LibraryRefusal.FULL": "A collection takes {most:,} games in all. Start another.",
    "LibraryRefusal.NO_ROOM": (
        "This would take your library past the {megabytes} MB that you can keep. Delete a collection to "
        "make room."
    ),
}
# One may hold another, so those that name a game or a file come first, and then the longest.
IN_ORDER = sorted(SENTENCES.items(), key=lambda item: (not item[1].startswith(("Game ", "“")), -len(item[1])))
NEXT_WARNING = re.compile(
    r"(?<=\.) (?={})".format(
        "|".join(
            re.escape(words.partition("{")[0])
            for code, words in SENTENCES.items()
            if code.startswith("PdnWarning")
        )
    )
)


@cache
def pattern_of(words: str) -> re.Pattern[str]:
    fields = {",": r"\d[\d,]*", "label": "American|International"}
    parts = []
    for text, name, spec, _ in Formatter().parse(words):
        field = "Red|Black" if name == "side" else fields.get(spec or "", ".+?")
        parts += [re.escape(text), f"(?P<{name}>{field})" if name else ""]
    return re.compile("".join(parts))


def message_for(text: str, ruleset: str = "american") -> dict[str, Any]:
    def argument(name: str, value: str, words: str) -> Any:
        if name in ("fault", "reason", "kind"):
            return message_for(value, ruleset)
        if f"{{{name}:,}}" in words:
            return int(value.replace(",", ""))
        special = {"side": {"ruleset": ruleset, "side": value.lower()}, "ruleset": value.lower()}
        return value.split(" or ") if name == "routes" else special.get(name, value)

    for code, words in IN_ORDER:
        if found := pattern_of(words).fullmatch(text):
            arguments = {name: argument(name, value, words) for name, value in found.groupdict().items()}
            return {"code": code, "arguments": arguments}
    return {"code": "StoredText.AS_IT_WAS", "arguments": {"text": text}}


def warnings_for(text: str, ruleset: str = "american") -> list[dict[str, Any]]:
    return [message_for(part, ruleset) for part in NEXT_WARNING.split(text) if part]


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def rows_of(apps: Any, schema_editor: Any, *names: str) -> list[Any]:
    return [apps.get_model("study", name).objects.using(schema_editor.connection.alias) for name in names]


def each(rows: Any) -> Any:
    """They can be changed meanwhile, and are not all held at once."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), 200):
        yield from rows.filter(pk__in=keys[start : start + 200])


def store_codes(apps: Any, schema_editor: Any) -> None:
    collections, games = rows_of(apps, schema_editor, "Collection", "ImportedGame")
    for collection in each(collections.exclude(refusal="")):
        collections.filter(id=collection.id).update(refusal=compact(message_for(collection.refusal)))
    for game in each(games.exclude(error="", warnings="")):
        before = len(f"{game.error}{game.warnings}".encode())
        if game.error and not (game.source or game.moves or game.notes or game.fen):
            game.source = text_of_refused(game)
        game.error = game.error and compact(message_for(game.error, game.ruleset))
        game.warnings = game.warnings and compact(warnings_for(game.warnings, game.ruleset))
        game.save(update_fields=["error", "warnings", "source"])
        growth = len(f"{game.error}{game.warnings}".encode()) - before
        collections.filter(id=game.collection_id, size__gt=0).update(size=F("size") + growth)


def text_of_refused(game: Any) -> str:
    """One that was stored before files were kept has only its tags."""
    tags = game.tags or {"Event": "?"}
    lines = [
        f"[{name} {json.dumps(' '.join(value.split()), ensure_ascii=False)}]" for name, value in tags.items()
    ]
    comment = game.error.replace("{", "[").replace("}", "]")
    return "\n".join([*lines, "", f"{{{comment}}} *", ""])


def store_sentences(apps: Any, schema_editor: Any) -> None:
    def worded(stored: str) -> str:
        said = MessageField().to_python(stored)
        return " ".join(map(str, said)) if isinstance(said, list) else str(said)

    collections, games = rows_of(apps, schema_editor, "Collection", "ImportedGame")
    with translation.override("en"):
        for one in each(collections.exclude(refusal="")):
            collections.filter(id=one.id).update(refusal=worded(one.refusal))
        for one in each(games.exclude(error="", warnings="")):
            games.filter(id=one.id).update(error=worded(one.error), warnings=worded(one.warnings))


def store_codes_in_batches(apps: Any, schema_editor: Any) -> None:
    [batches] = rows_of(apps, schema_editor, "UnreadBatch")
    for batch in each(batches):
        games = json.loads(zlib.decompress(batch.packed))
        for game in (game for game in games if "note" in game):
            game["warnings"] = warnings_for(game.pop("note"))
            if (fault := game["fault"]) and not fault.startswith("its FEN"):
                game["fault"] = message_for(f"at move 1, {fault}.")
                game["fault"]["arguments"].pop("number", None)
            else:
                game["fault"] = message_for(f"{fault}.") if fault else None
            if game.get("kind_of_file", "") not in ("", "american", "international"):
                game["kind_of_file"] = message_for(game["kind_of_file"])
        batches.filter(id=batch.id).update(packed=zlib.compress(compact(games).encode()))


@cache
def squares_between(start: int, end: int) -> frozenset[int]:
    (row, column), (last_row, last_column) = PLACES[start], PLACES[end]
    rows = range(row, last_row, 1 if last_row > row else -1)
    columns = range(column, last_column, 1 if last_column > column else -1)
    return frozenset(SQUARES[place] for place in zip(rows, columns, strict=False))


def positions_of(game: Any) -> Iterator[tuple[str, int]]:
    """Each with the checksum of the move played there. Stored moves name every landing square."""
    turn, *listings = (game.fen or START_FEN).split(":")
    black, red = ({int(one) for one in re.findall(r"\d+", listing)} for listing in listings)
    kings = {int(one) for one in re.findall(r"K(\d+)", game.fen)}
    is_reds = turn == "B"
    for move in [*game.moves.split(), ""]:
        squares = bytes([*sorted(red), 0, *sorted(black), 0, *sorted(kings)]).decode()
        yield f"{game.ruleset}{'red' if is_reds else 'black'}{squares}", zlib.crc32(move.encode())
        own, other = (red, black) if is_reds else (black, red)
        path = [int(one) for one in re.findall(r"\d+", move)]
        if len(path) < 2 or path[0] not in own or not PLACES.keys() >= set(path):
            return
        is_king = path[0] in kings or PLACES[path[-1]][0] == (7 if is_reds else 0)
        taken = other & set().union(*(squares_between(*hop) for hop in pairwise(path)))
        for group in (own, other, kings):
            group.difference_update(taken, path[:1])
        own.add(path[-1])
        if is_king:
            kings.add(path[-1])
        is_reds = not is_reds


def starts_of_words(name: str) -> Iterator[str]:
    plain = anyascii(unicodedata.normalize("NFC", name[:80].casefold())).lower()
    for apostrophe in ("", " "):
        for word in re.findall("[a-z0-9]+", re.sub("['`]", apostrophe, plain))[:5]:
            yield from (word[: end + 1] for end in range(min(12, len(word))))


def is_refused(game: Any) -> bool:
    return bool(game.error) and not (game.moves or game.notes or game.fen not in ("", START_FEN))


def terms_of(game: Any) -> dict[str, int]:
    year = re.search(r"(?<!\d)(?:1[5-9]|20)\d\d", f"{game.tags.get('Date', '')} {game.tags.get('Event', '')}")
    is_problem = game.fen not in ("", START_FEN) and Game(game.ruleset, "none", game.fen).legal_moves()
    facts = {"set-up": is_problem, "annotated": game.notes, "fault": game.error, "warning": game.warnings}
    terms = {"game": int(year[0]) if year else 0} | {fact: 0 for fact, holds in facts.items() if holds}
    header = pdn.Record(game.ruleset, tags=game.tags)
    for side, name in (("red", header.red), ("black", header.black)):
        terms |= {f"{side}:{start}": 0 for start in starts_of_words(name)}
    for position, move in () if is_refused(game) else positions_of(game):
        terms.setdefault(position, move)
    return terms


def size_of(game: Any) -> int:
    line: Any = tree.from_json(game.moves.split(), game.notes)
    record = pdn.Record(game.ruleset, game.fen, game.tags, line.moves)
    record.comment, record.annotations = line.comment, line.annotations
    text = (is_refused(game) and game.source) or pdn.write(record)
    sizes = (len(one.encode()) for one in (text, game.moves + compact(game.notes)))
    return max(sizes) + 150 + len(f"{game.error}{game.warnings}".encode())


def complete_collections(apps: Any, schema_editor: Any) -> None:
    names = "Collection", "ImportedGame", "GameIndex", "IndexPage", "IndexedMatch"
    collections, games, indexes, pages, matches = rows_of(apps, schema_editor, *names)
    # Those of the site's own games are built when they are wanted.
    for rows in (pages, matches, indexes):
        rows.all().delete()
    for collection in each(collections.filter(is_deleted=False)):
        stored, size = indexes.create(name=f"collection:{collection.id}"), 0
        for segment, first in enumerate(range(0, collection.last_number + 1, SEGMENT)):
            buckets: dict[int, bytearray] = defaultdict(bytearray)
            for game in games.filter(collection=collection, number__gte=first, number__lt=first + SEGMENT):
                result = RESULTS.index(game.tags["Result"]) if game.tags.get("Result") in RESULTS else 0
                for term, value in terms_of(game).items():
                    key = hashlib.blake2s(term.encode()).digest()
                    buckets[key[0] % 64] += struct.pack(
                        "<12sHIB", key[1:13], game.number - first, value, result
                    )
                size += 0 if collection.size else size_of(game)
            pages.bulk_create(
                pages.model(index=stored, bucket=bucket, segment=segment, entries=bytes(entries))
                for bucket, entries in buckets.items()
            )
        # The first release kept no size or owner. A guest whom nobody can be takes those, until they expire.
        collections.filter(id=collection.id, size=0).update(size=size)
        collections.filter(id=collection.id, user=None, guest="").update(guest=secrets.token_hex(16))


class Migration(migrations.Migration):
    dependencies = [("study", "0011_index_and_read_again")]

    operations = [
        migrations.RemoveField("collection", "is_indexed"),
        migrations.RenameField("importedgame", "note", "warnings"),
        migrations.AlterField(
            "importedgame",
            "fen",
            models.CharField(blank=True, help_text="Empty for the usual start.", max_length=255),
        ),
        migrations.RunPython(store_codes, store_sentences),
        migrations.RunPython(store_codes_in_batches, migrations.RunPython.noop),
        migrations.RunPython(complete_collections, migrations.RunPython.noop),
        # The columns are still text.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(model, name, MessageField(blank=True, help_text=about))
                for model, name, about in [
                    ("collection", "refusal", "Why its latest file could not be read."),
                    ("importedgame", "error", "What stopped its main line."),
                    ("importedgame", "warnings", "What was left out or inferred."),
                ]
            ]
        ),
    ]
