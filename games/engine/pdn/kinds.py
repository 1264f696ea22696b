"""Which game a record's tags say that it is of."""

import re
from collections.abc import Mapping

from games.engine.errors import quote
from games.engine.messages import Message
from games.engine.pdn.record import BadGameError
from games.engine.pdn.sentences import GameFault, OtherKind
from games.engine.rulesets import Ruleset

_CHESS, _TEN_BY_TEN, _AMERICAN, _CZECH = "0", "20", "21", "29"
# PDN's numbers for `GameType`, each with the words that also name it. A ruleset may claim any of them.
_TYPES = {
    _CHESS: ("chess", OtherKind.CHESS),
    _TEN_BY_TEN: ("international|10[x×]10|polish", OtherKind.TEN_BY_TEN),
    "22": ("italian", OtherKind.ITALIAN),
    "23": ("pool", OtherKind.POOL),
    "24": ("spanish", OtherKind.SPANISH),
    "25": ("russian", OtherKind.RUSSIAN),
    "26": ("brazilian", OtherKind.BRAZILIAN),
    "27": ("canadian", OtherKind.CANADIAN),
    "28": ("portuguese", OtherKind.PORTUGUESE),
    "30": ("turkish", OtherKind.TURKISH),
    "31": ("thai", OtherKind.THAI),
    "40": ("frisian", OtherKind.FRISIAN),
    "41": ("spantsiretti", OtherKind.SPANTSIRETTI),
}
# The numbers that a 10×10 board has, and an 8×8 board lacks.
TEN_BY_TEN_SQUARES = range(33, 51)


class OtherGameError(BadGameError):
    """It is of a kind that the site does not play."""

    def __init__(self, kind: Message, sentence: GameFault = GameFault.OTHER_KIND, **said: Message) -> None:
        super().__init__(sentence(kind=kind, **said))
        self.kind = kind


def ruleset_of(tags: dict[str, str]) -> Ruleset | None:
    """None if the tags do not say."""
    if tags.get("Ruleset") in _BY_NAME:
        return _BY_NAME[tags["Ruleset"]]
    if (number := _type_of(tags)) in _BY_TYPE:
        return _BY_TYPE[number]
    if number:
        kind = _TYPES[number][1]() if number in _TYPES else OtherKind.NUMBERED(type=quote(number))
        raise OtherGameError(kind)
    return None


def _type_of(tags: dict[str, str]) -> str:
    if (game_type := _game_type(tags)) in _TYPES:
        return game_type
    described, fen = f"{game_type} {tags.get('Variant', '')}".lower(), tags.get("FEN", "")
    for number, (words, _) in _TYPES.items():
        if game_type != _AMERICAN and re.search(words, described):
            return number
    if game_type.isdigit() and game_type not in (_AMERICAN, _CZECH):
        return game_type
    if fen.count("/") == 7:
        return _CHESS
    if any(int(number) in TEN_BY_TEN_SQUARES for number in re.findall(r"\b[0-9]{2}\b", fen)):
        return _TEN_BY_TEN
    if is_czech(tags):
        return _CZECH
    return _AMERICAN if game_type == _AMERICAN or re.search("american|english", described) else ""


def _game_type(tags: Mapping[str, str]) -> str:
    return tags.get("GameType", "").partition(",")[0].strip()


_BY_NAME = {name: one for one in Ruleset if (name := one.notation.pdn_tags.get("Ruleset"))}
# Czech rules only narrow the choice of captures, so all of their games are legal with our flying kings.
_BY_TYPE = {_CZECH: Ruleset.INTERNATIONAL} | {
    _game_type(one.notation.pdn_tags): one for one in Ruleset if one not in _BY_NAME.values()
}


def is_czech(tags: Mapping[str, str]) -> bool:
    return _game_type(tags) == _CZECH or "czech" in tags.get("Variant", "").lower()


def says_black_starts(tags: dict[str, str]) -> bool:
    game_type, colour, *_ = f"{tags.get('GameType', '')},".upper().replace(" ", "").split(",")
    return colour == "B" or (game_type == _AMERICAN and colour != "W")
