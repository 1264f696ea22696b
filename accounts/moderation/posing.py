"""Whether a name could be taken for the staff's, the AI's or the site's own."""

from functools import lru_cache

from accounts.moderation.lexicon import Lexicon
from accounts.moderation.readings import spelling

# Refused as any word of a person's name.
_OFFICES = (
    "admin administrator moderator official staff administrador moderador oficial amministratore moderatore "
    "ufficiale beheerder officieel administrateur modérateur officiel админ "
    "администратор администрация модератор"
)
# These are also surnames, first names and everyday words, so they pose only when the name says nothing else.
_ROLES = (
    "ai bot computer mod owner root support system webmaster soporte suporte supporto "
    "бот владелец компьютер модер поддержка"
)
# Pages call someone without an account by these, so no account may have them.
_VISITORS = "anonymous guest you гость"
_FILLERS = "a checkers level player real site team the user"

OFFICES = frozenset(spelling(_OFFICES).split())
ROLES = frozenset(spelling(_ROLES).split())
VISITORS = frozenset(spelling(_VISITORS).split())
_SAY_NOTHING = frozenset(_FILLERS.split())


@lru_cache(8)
def lexicon(words: frozenset[str], *own_names: str) -> Lexicon:
    # A short name would be found inside too many innocent ones.
    return Lexicon([*sorted(words), *own_names], [name for name in own_names if len(name) > 4])


def says_only(reading: str, words: frozenset[str]) -> bool:
    telling = [word for word in reading.split() if word not in _SAY_NOTHING]
    return (bool(telling) and words.issuperset(telling)) or reading.replace(" ", "") in words
