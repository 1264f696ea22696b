"""Possessive quantifiers and atomic groups match wrongly in Python 3.11.2, which Debian 12 has."""

import ast
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import pdn
from games.engine.pdn import scanner, tokens
from tests.support.servers import ROOT

ESCAPE_OR_CLASS = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]")
POSSESSIVE_OR_ATOMIC = re.compile(r"(?<!\+)(?:[*+?]|[\d,]\})\+(?!\+)|\(\?>")


def is_unsafe(pattern):
    return bool(POSSESSIVE_OR_ATOMIC.search(ESCAPE_OR_CLASS.sub("x", pattern)))


def test_the_check_knows_them():
    assert all(map(is_unsafe, ["a*+", "(?:a)++", "a?+", r"\w{0,40}+", "(?>a)"]))
    assert not any(map(is_unsafe, [r"\++", "[*+]", "a+?", r"[^\]?+]*"]))


def test_no_pattern_in_the_project_uses_them():
    packages = ("accounts", "benchmarks", "games", "pages", "site_config")
    sources = {path: path.read_text("utf-8") for name in packages for path in (ROOT / name).rglob("*.py")}
    found = [
        f"{path}:{node.lineno}"
        for path, source in sources.items()
        if re.search(r"^import re$|re_path|Regex", source, re.MULTILINE)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and is_unsafe(node.value)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("text", "games"),
    [
        # There, a round of the repeat that failed part-way was kept as if it had matched.
        ('[Event "x"]9-14-123', [({"Event": "x"}, 1, "“-123” is not a move")]),
        ("2x9x *", []),
        ('9-14 {\n[Event "x"] 11-15', [({}, 1, "never closed"), ({"Event": "x"}, 1, "")]),
    ],
)
def test_text_that_was_misread_there(text, games):
    for record, (tags, turns, error) in zip(pdn.read(text), games, strict=True):
        assert (record.tags, len(record.moves), bool(record.error)) == (tags, turns, bool(error))
        assert error in (record.error or "")


WORDS = ["1.", "2.", "12.", "2", "...", "9-13", "21x14x7", "1-1", "1-10", "2-0", "9-131", "-", "x", "5", "or"]
WITHOUT_RUNS = re.compile(tokens.TOKEN.pattern.replace(tokens._PLAIN_RUN, "(?!)"), re.VERBOSE)


@given(
    st.lists(st.sampled_from([*WORDS, *["11-15"] * 8, *"(){}\n", '[Event "x"]']), min_size=10).map(" ".join)
)
def test_a_run_of_plain_moves_reads_as_it_would_word_by_word(text):
    def scanned():
        # A run is one token, so the text that is kept after a fault may begin a word earlier.
        return [replace(draft, unread="") for draft in scanner.Scanner(text).games()]

    quick = scanned()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokens, "TOKEN", WITHOUT_RUNS)
        assert scanned() == quick
