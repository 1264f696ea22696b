"""What the library refuses."""

from games.engine.messages import Sentence, gettext_noop, ngettext_noop
from games.errors import Refusal


class LibraryRefusal(Refusal):
    NO_COLLECTION = "not_found", gettext_noop("That collection has been deleted, or is not yours.")
    NO_GAME = "not_found", gettext_noop("That game has been deleted.")
    OTHER_TAB = "conflict", gettext_noop("This game has been changed in another tab.")
    BEING_READ = "conflict", gettext_noop("This collection is still being read. Try again afterwards.")
    OTHER_START = "bad_game", gettext_noop("Those moves are for another position or ruleset.")
    NOT_LISTED = "bad_game", gettext_noop("Choose an encoding and a ruleset from the lists.")
    MANY_IMPORTS = "too_fast", gettext_noop("Too many files have been imported from here. Wait {wait}.")
    MANY_SAVES = "too_fast", gettext_noop("Too many games have been saved from here. Wait {wait}.")
    MANY_MEGABYTES = "too_fast", gettext_noop("Too many megabytes have been stored from here. Wait {wait}.")
    FULL = "too_many_imports", gettext_noop("A collection takes {most:,} games in all. Start another.")
    MANY_COLLECTIONS = (
        "too_many_imports",
        ngettext_noop(
            "You have {count} collection, and can keep {most}. Delete a collection to make room.",
            "You have {count} collections, and can keep {most}. Delete a collection to make room.",
        ),
    )
    NO_ROOM = (
        "too_many_imports",
        gettext_noop(
            "This would take your library past the {megabytes} MB that you can keep. "
            "Delete a collection to make room."
        ),
    )


class ScanFault(Sentence):
    NO_GAME = gettext_noop("No game was found in that. A game has moves like 1. 11-15 23-19.")
    OTHER_GAMES = gettext_noop("In that encoding the file does not have the same games. Choose another.")
    FEW_GAMES = gettext_noop(
        "From game {game:,} on, {most:,} characters hold fewer than three games. "
        "Remove the text that is not part of a game."
    )
    MANY_MEGABYTES = gettext_noop("Too many megabytes have been stored from here. Try again later.")
    NOT_IMPORTED = gettext_noop("“{file}” was not imported. {reason}")
    NOT_READ_AGAIN = gettext_noop("“{file}” was not read again. {reason}")
