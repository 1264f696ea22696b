"""Bytes to text, whichever program saved them."""

import codecs

from games.engine.pdn.record import PdnError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    "PK\x03\x04": "a zip archive or a word processor's document",
    "%PDF-": "a PDF",
    "{\\rtf": "a rich text (RTF) document",
    "\xd0\xcf\x11": "a Word document",
    "\x1f\u2039": "a compressed file",
    "<!DOCTYPE": "a web page",
    "<html": "a web page",
}


def to_text(data: bytes | str) -> str:
    text = data if isinstance(data, str) else _decode(data)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    kind = next(
        (kind for start, kind in _NOT_TEXT.items() if text[:20].lower().startswith(start.lower())), None
    )
    if kind or "\x00" in text:
        raise PdnError(
            f"This is {kind or 'a binary file'}, not PDN. Save the games as plain text, or paste them."
        )
    return "\n".join(text.splitlines())


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # UTF-16 with no mark: in Latin text, every other byte is zero.
    sample = data[:200]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if zeros.count(0) > 0.8 * len(zeros):
            return data.decode(encoding, "replace")
    # Line by line, since collections are stitched together from files in different encodings.
    return "\n".join(map(_decode_line, data.splitlines()))


def _decode_line(line: bytes) -> str:
    for encoding in ("utf-8", "cp1252"):
        try:
            return line.decode(encoding)
        except UnicodeDecodeError:
            continue
    return line.decode("latin-1")
