"""Which national game a visitor most likely plays, by the browser's languages and never its address."""

from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header

from games.engine import DEFAULT_RULESET, Ruleset

# Every choice of ruleset begins with these. The rest are the national games.
OWN_RULESETS = (Ruleset.AMERICAN, Ruleset.INTERNATIONAL)

# Regions in capitals and languages in lower case, as in a language tag. The most widely played game is first.
_PLAYED_IN = {
    Ruleset.INTERNATIONAL_10: "NL FR BE SR CW HT SN CI CM ML nl fr fy",
    Ruleset.RUSSIAN: "RU UA BY KZ KG MD TJ TM UZ ru uk be kk ky tg tk uz",
    Ruleset.BRAZILIAN: "BR PL pt pl",
    Ruleset.SPANISH: "ES PT AO CV MZ MA es ca gl eu",
    Ruleset.ITALIAN: "IT SM it",
    Ruleset.POOL: "US JM BS",
    Ruleset.CZECH: "CZ SK cs sk",
}
_GAME_OF = {code: ruleset for ruleset, codes in _PLAYED_IN.items() for code in codes.split()}


def game_of_language() -> Ruleset:
    """The one on which the site opens in the reader's language."""
    return _GAME_OF.get(get_language().split("-")[0], DEFAULT_RULESET)


def national_games(accept_language: str) -> list[Ruleset]:
    """All of them, with the visitor's own first. A region counts before its language: pt-PT is not Brazil."""
    codes = [get_language().split("-")[0]]
    for tag, quality in parse_accept_lang_header(accept_language):
        language, *regions = tag.split("-")
        codes += [*map(str.upper, regions), language] if quality else []
    likely = [_GAME_OF[code] for code in codes if code in _GAME_OF]
    return [one for one in dict.fromkeys([*likely, *_PLAYED_IN, *Ruleset]) if one not in OWN_RULESETS]
