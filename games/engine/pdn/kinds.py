"""Which game a record is of."""

import re

from games.engine.errors import quote
from games.engine.pdn.record import OtherGameError
from games.engine.rulesets import Ruleset

AMERICAN_TAGS = {"GameType": "21"}
# With no GameType, other programs assume 10×10. This unassigned number describes our board instead.
INTERNATIONAL_TAGS = {"GameType": "99,B,8,8,N1,0", "Ruleset": "flying-kings-8x8"}

TEN_BY_TEN = "10×10 international draughts"
_OTHER_GAMES = {
    "0": ("chess", "chess"),
    "20": ("international|10[x×]10|polish", TEN_BY_TEN),
    **{
        number: (name.lower(), f"{name} draughts")
        for number, name in {
            "22": "Italian",
            "23": "Pool",
            "24": "Spanish",
            "25": "Russian",
            "26": "Brazilian",
            "27": "Canadian",
            "28": "Portuguese",
            "30": "Turkish",
            "31": "Thai",
            "40": "Frisian",
            "41": "Spantsiretti",
        }.items()
    },
}


def ruleset_of(tags: dict[str, str]) -> Ruleset | None:
    """None if the tags do not say."""
    if tags.get("Ruleset") == INTERNATIONAL_TAGS["Ruleset"]:
        return Ruleset.INTERNATIONAL
    game_type = tags.get("GameType", "").partition(",")[0].strip()
    if game_type in _OTHER_GAMES:
        raise OtherGameError(_OTHER_GAMES[game_type][1])
    described = f"{game_type} {tags.get('Variant', '')}".lower()
    for words, name in _OTHER_GAMES.values():
        if game_type != "21" and re.search(words, described):
            raise OtherGameError(name)
    if game_type.isdigit() and game_type not in ("21", "29"):
        raise OtherGameError(f"a game of type {quote(game_type)}")
    if tags.get("FEN", "").count("/") == 7:
        raise OtherGameError("chess")
    if any(33 <= int(number) <= 50 for number in re.findall(r"\b[0-9]{2}\b", tags.get("FEN", ""))):
        raise OtherGameError(TEN_BY_TEN)
    if is_czech(tags):
        return Ruleset.INTERNATIONAL
    return Ruleset.AMERICAN if game_type == "21" or re.search("american|english", described) else None


def is_czech(tags: dict[str, str]) -> bool:
    """Its rules only narrow the choice of captures, so all of its games are legal with our flying kings."""
    return tags.get("GameType", "").startswith("29") or "czech" in tags.get("Variant", "").lower()


def says_black_starts(tags: dict[str, str]) -> bool:
    game_type, colour, *_ = f"{tags.get('GameType', '')},".upper().replace(" ", "").split(",")
    return colour == "B" or (game_type == "21" and colour != "W")
