"""What the reader says of a file. `move` is a move as it was written, and `number` its printed number.

`most` is a fixed limit, so the noun after it needs only one form.
"""

from games.engine.messages import Sentence, gettext_noop


class FileFault(Sentence):
    """Why a whole file is refused."""

    TOO_LARGE = gettext_noop("The file is larger than {megabytes} MB. Split it, and import the parts.")
    TOO_MANY_GAMES = gettext_noop("The file has more than {most:,} games. Split it, and import the parts.")
    TOO_DEEP = gettext_noop("The file's variations are nested more than {most} deep.")
    TOO_MANY_WORDS = gettext_noop("The game that begins {line} has more than {most:,} words and marks.")
    NO_SUCH_ENCODING = gettext_noop("There is no text encoding named {encoding}.")
    WRONG_ENCODING = gettext_noop("The file is not in the encoding {encoding}. Choose another.")
    NOT_PDN = gettext_noop("{reason} Save the games as plain text, or paste them.")
    ZIP = gettext_noop("This is a zip archive or a word processor's document, not PDN.")
    PDF = gettext_noop("This is a PDF, not PDN.")
    RTF = gettext_noop("This is a rich text (RTF) document, not PDN.")
    WORD = gettext_noop("This is a Word document, not PDN.")
    COMPRESSED = gettext_noop("This is a compressed file, not PDN.")
    WEB_PAGE = gettext_noop("This is a web page, not PDN.")
    BINARY = gettext_noop("This is a binary file, not PDN.")


class GameFault(Sentence):
    """What stopped a line of moves. Each follows a colon, as in `IN_GAME`."""

    IN_GAME = gettext_noop("Game {game}: {fault}")
    LONG_FEN = gettext_noop("its FEN is longer than {most} characters.")
    BAD_FEN = gettext_noop("its FEN cannot be read. {reason}")
    NOT_A_MOVE = gettext_noop("at move {number}, {word} is not a move.")
    STRAY_WORD = gettext_noop("at move {number}, {word} is not a move; put comments in braces.")
    ONE_SQUARE = gettext_noop("at move {number}, {word} is not a move; write both squares, like 11-15.")
    CHESS_MOVE = gettext_noop("at move {number}, {word} is a chess move, and this site reads checkers.")
    OPEN_TAG = gettext_noop("at move {number}, a tag has no closing bracket.")
    OPEN_COMMENT = gettext_noop("at move {number}, a comment is never closed with }}.")
    OPEN_VARIATION = gettext_noop("at move {number}, a variation is never closed with ).")
    TOO_LONG = gettext_noop(
        "at move {number}, the game passes the limit of {most:,} moves, so the rest is left out."
    )
    AMBIGUOUS = gettext_noop("move {number}, {move}, is ambiguous. Write {routes:or}.")
    TOO_MANY_ROUTES = gettext_noop(
        "move {number}, {move}, has too many capture routes to try in a file this size. "
        "Import the game by itself."
    )
    ILLEGAL = gettext_noop("move {number}, {move}, is illegal.")
    ILLEGAL_BECAUSE = gettext_noop("move {number}, {move}, is illegal. {reason}")
    NO_SUCH_SQUARE = gettext_noop("It names a square that is not in play.")
    ALREADY_OVER = gettext_noop("The game was already over.")
    OTHER_KIND = gettext_noop("this is {kind}, which this site does not play.")
    FILE_OF_OTHER_KIND = gettext_noop(
        "it has no moves, and the file’s other games are {kind}, which this site does not play."
    )
    # Only in games that were stored before the site had the national rulesets.
    BACKWARD_CAPTURE = gettext_noop("A man captures backward, so this looks like {kind}.")
    MIRRORED = gettext_noop("{fault} The moves fit a mirrored board, so this looks like {kind}.")
    NOT_PLAYED_THEN = gettext_noop("this is {kind}, which this site did not play when it was imported.")


class OtherKind(Sentence):
    """A game that is known by its tags or its moves, for when no ruleset plays it."""

    CHESS = gettext_noop("chess")
    CANADIAN = gettext_noop("Canadian draughts")
    TURKISH = gettext_noop("Turkish draughts")
    THAI = gettext_noop("Thai draughts")
    FRISIAN = gettext_noop("Frisian draughts")
    SPANTSIRETTI = gettext_noop("Spantsiretti draughts")
    NUMBERED = gettext_noop("a game of type {type}")
    # Only in games that were stored before the site had the national rulesets.
    TEN_BY_TEN = gettext_noop("10×10 international draughts")
    ITALIAN = gettext_noop("Italian draughts")
    POOL = gettext_noop("Pool draughts")
    SPANISH = gettext_noop("Spanish draughts")
    RUSSIAN = gettext_noop("Russian draughts")
    BRAZILIAN = gettext_noop("Brazilian draughts")
    PORTUGUESE = gettext_noop("Portuguese draughts")
    IBERIAN = gettext_noop("Spanish or Portuguese draughts")
    MIRRORED = gettext_noop("Italian, Spanish or Portuguese draughts")
    BACKWARD = gettext_noop("Russian, Brazilian or pool checkers")


class PdnWarning(Sentence):
    """What was inferred or left out."""

    GUESSED_CODE_PAGE = gettext_noop(
        "The file is not Unicode. If its letters look wrong, choose its encoding."
    )
    TEXT_OUTSIDE = gettext_noop("Text outside the game was left out, from {words}.")
    REPEATED_TAG = gettext_noop("The tag {tag} is given again, as {value}. The first is kept.")
    TAGS_CUT = gettext_noop("Tags cut to {most} characters: {tags}.")
    TAGS_LEFT_OUT = gettext_noop(
        "Tags left out, past the limit of {most} tags or {characters:,} characters: {tags:,}."
    )
    COMMENTS_CUT = gettext_noop(
        "Comments were cut at {most:,} characters for a move, or {total:,} for the game."
    )
    MARKS_CUT = gettext_noop("Marks were cut at {most} for a move.")
    VARIATIONS_CUT = gettext_noop("Variations were cut at {most:,} moves in all.")
    VARIATION_CUT = gettext_noop("A variation was cut: {fault}")
    VARIATION_LEFT_OUT = gettext_noop("A variation was left out: {fault}")
    VARIATION_OF_NOTHING = gettext_noop("A variation was left out, since there is no move for it to replace.")
    VARIATION_MOVED = gettext_noop(
        "The variation {move} fits only one move later, at move {number}, and was put there."
    )
    OTHER_VARIATIONS = gettext_noop("Other variations that were cut or moved: {others:,}.")
    LAST_ROUTE = gettext_noop(
        "The last move fits more than one route. {move} was taken, and {other} is a variation."
    )
    TWO_RESULTS = gettext_noop("The moves end with {ending}, but the Result tag says {tag}, which is kept.")
    RULESET_OF_MOVES = gettext_noop("The ruleset was inferred: the moves fit {ruleset:label} rules alone.")
    RULESET_OF_SEVERAL = gettext_noop(
        "The ruleset was inferred: the moves were read as {ruleset:title}, but they also fit {rivals:titles}."
    )
    RULESET_OF_POSITION = gettext_noop("The ruleset was inferred from the position: {ruleset:title}.")
    FILE_FITS_ONE = gettext_noop("The ruleset was inferred: the file’s games were read as {ruleset:title}.")
    FILE_FITS_SEVERAL = gettext_noop(
        "The ruleset was inferred: the file’s games were read as {ruleset:title}, "
        "but they could also be {rivals:titles}."
    )
    RULESET_OF_FILE = gettext_noop("The ruleset was inferred: the file’s other games are {ruleset:label}.")
    TURN_INFERRED = gettext_noop("The FEN does not say who moves, so that was inferred: {side}.")
    WHITE_WON = gettext_noop("With squares in letters, 1-0 was taken for a win by “White”.")
    WHITE_BEGINS = gettext_noop("The tags say that “White” begins, so 1-0 was taken for its win.")
    SWAPPED = gettext_noop("In this file {colour} moves first, so that side is {side} here.")
    FIRST_PLAYER = gettext_noop("The players were told from the tags: {tag} for the first mover.")
    SECOND_PLAYER = gettext_noop("The players were told from the tags: {tag} for the second mover.")
    PLAYERS = gettext_noop(
        "The players were told from the tags: {first} for the first and {second} for the second mover."
    )
    # Only in games that were stored before the site had the national rulesets.
    CZECH = gettext_noop("This is Czech draughts, which was read under International rules.")


# Every game of the file has the same one.
ABOUT_THE_FILE = (PdnWarning.FILE_FITS_ONE, PdnWarning.FILE_FITS_SEVERAL)
