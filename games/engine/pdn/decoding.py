"""Bytes to text, and a clear refusal of what is not text at all."""

import json
import math
import re

from charset_normalizer import from_bytes

from games.engine.errors import quote
from games.engine.pdn.record import PdnError

# How such files begin, in lower case.
_NOT_PDN = {
    b"pk\x03\x04": "a zip archive or a word processor's document",
    b"%pdf-": "a PDF",
    b"{\\rtf": "a rich text (RTF) document",
    b"\xd0\xcf\x11": "a Word document",
    b"\x1f\x8b": "a compressed file",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}
# Half of a UTF-16 pair can be neither stored nor sent.
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_OTHER_LINE_END = re.compile(r"\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]")
# One pass over a large file would hold the interpreter's lock, and delay moves. No piece splits a CRLF.
_PIECE = re.compile(r".{1,20000}\n?", re.DOTALL)


def to_text(data: bytes | str, encoding: str | None = None) -> tuple[str, bool]:
    """The text, and whether its code page is a guess."""
    is_guess = False
    if isinstance(data, bytes):
        _refuse_other_formats(data)
    if isinstance(data, bytes) and encoding:
        try:
            data = data.decode(encoding)
        except LookupError as error:
            raise PdnError(f"There is no text encoding named {quote(encoding)}.") from error
        except UnicodeError as error:
            raise PdnError(f"The file is not in the encoding {quote(encoding)}. Choose another.") from error
    elif isinstance(data, bytes):
        # Left to guess among all encodings, the library misreads short files and accented ones.
        encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252", "latin_1"]
        # With a threshold, one stray control character can rule out every encoding.
        matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
        # Text that is valid Unicode is Unicode, however odd the library finds it.
        decoded = min(matches, key=lambda match: not match.encoding.startswith("utf"), default=None)
        if decoded is None:
            raise _not_pdn("a binary file")
        data, is_guess = str(decoded), not decoded.encoding.startswith("utf") and not data.isascii()
    text = data.lstrip("\ufeff").rstrip("\x00\x1a")
    _refuse_other_formats(text[:20].encode(errors="replace"))
    if "\x00" in text:
        raise _not_pdn("a binary file")
    return "".join(_tidied(piece[0]) for piece in _PIECE.finditer(text)).removesuffix("\n"), is_guess


def _tidied(text: str) -> str:
    return _OTHER_LINE_END.sub("\n", _SURROGATE.sub("\ufffd", text))


def _refuse_other_formats(data: bytes) -> None:
    for start, kind in _NOT_PDN.items():
        if data[:20].lower().startswith(start):
            raise _not_pdn(kind)


def _not_pdn(kind: str) -> PdnError:
    return PdnError(f"This is {kind}, not PDN. Save the games as plain text, or paste them.")
