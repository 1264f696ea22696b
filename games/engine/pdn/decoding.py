"""Bytes to text, and a clear refusal of what is not text at all."""

import codecs
import re
from collections.abc import Iterable, Iterator

import chardet

from games.engine.errors import quote
from games.engine.pdn.record import PdnError
from games.engine.pdn.sentences import FileFault

# How such files begin, in lower case.
_NOT_PDN = {
    b"pk\x03\x04": FileFault.ZIP,
    b"%pdf-": FileFault.PDF,
    b"{\\rtf": FileFault.RTF,
    b"\xd0\xcf\x11": FileFault.WORD,
    b"\x1f\x8b": FileFault.COMPRESSED,
    b"<!doctype": FileFault.WEB_PAGE,
    b"<html": FileFault.WEB_PAGE,
}
# With more code pages to choose from, chardet misreads Western names.
_DETECTED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251"]
# One of these in a short file, such as the mark that ends a DOS file, would make it binary.
_CONTROLS_AS_SPACES = bytes.maketrans(bytes(range(1, 32)), b" " * 31)
# Half of a UTF-16 pair can be neither stored nor sent.
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_OTHER_LINE_END = re.compile(r"\A\ufeff|[\v\f\x1c-\x1e\x85\u2028\u2029]")


def detect(data: bytes) -> str:
    """The likeliest encoding."""
    _refuse_other_formats(data)
    found = chardet.detect(
        data.translate(_CONTROLS_AS_SPACES),
        max_bytes=len(data) + 1,
        include_encodings=_DETECTED,
        compat_names=False,
    )
    if not found["encoding"]:
        raise _not_pdn(FileFault.BINARY)
    return found["encoding"]


def is_code_page(encoding: str) -> bool:
    """Unicode can be recognised for certain, but a code page only guessed."""
    return not encoding.startswith("utf")


def to_text(data: bytes | str, encoding: str | None = None) -> tuple[str, bool]:
    """The text, and whether its code page is a guess."""
    if isinstance(data, str):
        return tidied(_with_newlines(data)), False
    used = encoding or detect(data)
    text = "".join(decode([data], used, is_chosen=bool(encoding)))
    return tidied(text), not encoding and is_code_page(used)


def decode(pieces: Iterable[bytes], encoding: str, *, is_chosen: bool) -> Iterator[str]:
    """A piece at a time, with one kind of line end. An encoding that was chosen must fit every byte."""
    try:
        "".encode(encoding)  # Unlike the next line, it refuses a codec that is not for text, such as hex.
        decoder = codecs.getincrementaldecoder(encoding)("strict" if is_chosen else "replace")
        held = ""
        for piece in pieces:
            text = held + decoder.decode(piece)
            held = "\r" * min(2, len(text) - len(text.rstrip("\r")))  # The next piece may end this line.
            yield _with_newlines(text.removesuffix(held))
        yield _with_newlines(held + decoder.decode(b"", final=True))
    except LookupError as error:
        raise PdnError(FileFault.NO_SUCH_ENCODING(encoding=quote(encoding))) from error
    except UnicodeError as error:
        raise PdnError(FileFault.WRONG_ENCODING(encoding=quote(encoding))) from error


def _with_newlines(text: str) -> str:
    """CR CR LF comes of converting a Windows file twice."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def tidied(text: str) -> str:
    """Ready for the scanner. Every character keeps its place."""
    text = text.rstrip("\x00\x1a")
    _refuse_other_formats(text[:20].lstrip("\ufeff").encode(errors="replace"))
    if "\x00" in text:
        raise _not_pdn(FileFault.BINARY)
    return _OTHER_LINE_END.sub("\n", _SURROGATE.sub("\ufffd", text))


def _refuse_other_formats(data: bytes) -> None:
    for start, kind in _NOT_PDN.items():
        if data[:20].lower().startswith(start):
            raise _not_pdn(kind)


def _not_pdn(kind: FileFault) -> PdnError:
    return PdnError(FileFault.NOT_PDN(reason=kind()))
