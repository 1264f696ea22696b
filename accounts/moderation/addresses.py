"""Finds a web address in a text, also one that is spelled out or spaced."""

import re
from collections.abc import Container

from accounts.moderation.readings import in_latin

# Any more, and names such as anna.king or j.li would be taken for addresses.
_PLAIN = "com|net|org|info|biz|xyz|xxx|ru|pф|io|gg|ly|tk|tv|ua|uk|br|nl|fr|eu|cc|cn|online|site|shop|app|bet"
_PLAIN += "|casino|club|link|store|top|vip"
# These are also short words, or parts of names such as jan.de.vries.
_DOUBTFUL = "be|ca|co|de|es|it|me|pt|su|to|us"
_BEST_KNOWN = "c ?[o0] ?m|n ?[e3] ?t|[o0] ?r ?g|ru|py|xyz"
_DOT = r" \. ?|\.| ?[(\[{]\.[)\]}] ?"
_SPELLED_DOT = r"[\W_]{0,2}(?:dot|punto|ponto|punt|tochka|toчka)[\W_]{0,2}"
_ADDRESS = re.compile(
    "|".join(
        [
            r"https?:|://|\bwww\b(?=.)|\bw w w\b",
            r"\b\d{1,3}(?:\.\d{1,3}){3}\b",
            r"\w\.[a-z]{2,12}/\w",
            rf"\w\.(?:{_PLAIN})(?![^\W\d_])",
            rf"\w{{3}}\.(?:{_DOUBTFUL})$",
            rf"\w(?:{_DOT}|{_SPELLED_DOT})(?:{_BEST_KNOWN})(?![^\W_])",
            # In the middle of a text, "com" is Portuguese for "with".
            r"\w(?:[.,] ?|[ _-])(?:c ?[o0] ?m)$|\w(?:[.,] ?|_)(?:net|org|ru)$",
        ]
    )
)


def address_in(text: str, allowed: Container[str]) -> str:
    """The first one, from space to space. `allowed` holds addresses as `in_latin` gives them."""
    words = in_latin(text).replace("。", ".").split()
    read = " ".join(word for word in words if word.strip("(),.:!") not in allowed)
    if not (found := _ADDRESS.search(read)):
        return ""
    return read[: found.start()].rpartition(" ")[2] + found[0] + read[found.end() :].partition(" ")[0]
