"""The ways in which a person could read a text. Each is words in small letters, with single spaces."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from accounts import lookalikes

_CYRILLIC = re.compile("[\u0400-\u04ff]")
_TO_LATIN = str.maketrans("авекмнорстух", "abekmhopctyx")
_TO_CYRILLIC = str.maketrans("abekmhopctyxunri0346@", "абекмнорстухипгиозчба")
# Unicode's table goes by the capitals for some of these, and by the small letters for others.
_GREEK = str.maketrans("αβγεζηικμνορςτυχω", "abyeznikuvopctuxw")
# What a digit, a sign or a letter may stand for. Those that have two meanings get one in each table.
_STAND_INS = [
    str.maketrans("0123456789@$!|+€*ñ", "oizeasgtbgasiiteun"),
    str.maketrans("0123456789@$!|+€*v", "olzeasbtbgasilteiu"),
    str.maketrans("01345@$*", "oieasaso"),
]
_SIGNS = r"[\d@$!|+€*]"
_AT_WORDS_END = re.compile(rf"(?<!{_SIGNS}){_SIGNS}+(?!\w|{_SIGNS})")
_AT_WORDS_START = re.compile(rf"(?<![\w@$!|+€*]){_SIGNS}+")
# A number is not a word, though 455 could spell one. Nor is Ana1 a disguise.
_NUMBER = re.compile(r"(?<![^\W_])(?<![@$])\d{2,}(?![^\W_])|(?<=ana)1+(?![^\W\d_]|1)")
_L_FOR_I = re.compile("(?<=[b-df-hkmnp-t])l(?=[b-df-hkmnp-tz])")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_POSSESSIVE = re.compile(r"['’]s\b")
# Letters that are drawn as nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0"


def readings(text: str) -> list[str]:
    """At most 30, so that a search of them all takes time in proportion to the text's length."""
    words = _POSSESSIVE.sub("s", plain(_with_capitals_spaced(text)))
    alphabets = [words, words.translate(_TO_LATIN), _sounded(words)] if _CYRILLIC.search(words) else [words]
    found = [_letters(one) for one in alphabets]
    for one in (_L_FOR_I.sub("i", _NUMBER.sub(" ", one)) for one in alphabets):
        # A number before or after a word may be only a number.
        without_end = _AT_WORDS_END.sub(" ", one)
        for trimmed in dict.fromkeys((one, without_end, _AT_WORDS_START.sub(" ", without_end))):
            found += (_letters(trimmed.translate(table)) for table in _STAND_INS)
    # Latin letters are hardly read as Cyrillic ones in a word that also has a letter such as d or s.
    in_cyrillic = " ".join(one for one in _letters(words.translate(_TO_CYRILLIC)).split() if min(one) > "z")
    return list(dict.fromkeys([*found, in_cyrillic]))


def spelling(word: str) -> str:
    """The one reading that takes every letter as it stands."""
    return _letters(plain(word))


def in_latin(text: str) -> str:
    """With its digits and punctuation."""
    return plain(text).translate(_TO_LATIN)


def plain(text: str) -> str:
    """In small letters, without accents or invisible characters, and with Latin letters for look-alikes."""
    return text.lower() if text.isascii() else "".join(map(_plain, unicodedata.normalize("NFC", text)))


@lru_cache(4096)
def _plain(char: str) -> str:
    if char.isascii():
        return char.lower()
    if char in _BLANKS or unicodedata.category(char) in {"Mn", "Me", "Cf"}:
        return ""
    # Without its tilde, the Spanish coño would be the innocent cono.
    if char in "ñÑ":
        return "ñ"
    if (decomposed := unicodedata.normalize("NFKD", char)) != char:
        return "".join(map(_plain, decomposed))
    if "LATIN" in unicodedata.name(char, "") or "REGIONAL INDICATOR" in unicodedata.name(char, ""):
        return anyascii(char).lower()
    if _CYRILLIC.match(char) and char.lower() <= "я":
        return char.lower()
    shape = "".join(map(lookalikes.unaccented, lookalikes.prototype(char)))
    # Unicode's table has l for every upright stroke, and Ι or і is meant as an i.
    if shape.isascii() and unicodedata.bidirectional(char) not in {"R", "AL"}:
        return shape.replace("l", "i").lower()
    return char.lower().translate(_GREEK)


def _with_capitals_spaced(text: str) -> str:
    """JoeAdmin and JOEAdmin are two words each."""
    return "".join(
        f" {char}"
        if char.isupper() and (before.islower() or (before.isupper() and after.islower()))
        else char
        for before, char, after in zip(f" {text}", text, f"{text[1:]} ", strict=False)
    )


def _sounded(words: str) -> str:
    """A word that mixes the two alphabets may be meant to be read aloud."""
    return " ".join(
        anyascii(word).replace("'", "") if re.search("[a-z]", word) else word for word in words.split()
    )


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub(" ", text).strip()
