"""A crawl sees only the states that it reaches. These read every branch of the templates and the scripts."""

import re

from tests.support import crawler, pseudo_language
from tests.support.servers import ROOT

# The blocks `kind` and `options` fill attributes.
_TRANSLATED_BLOCK = r"\{% (blocktranslate|comment|block(?= kind| options))\b.*?\{% end\1 %\}"
_TEMPLATE_CODE = r"\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}"
# A capital and small letters, or two words and a stop.
_PROSE = re.compile(r"(?<![\w-])[A-Z][a-z]+(?![\w-])|[a-z]+ [a-z]+[.?!…](?: |$)")
_SCRIPT_TEXT = re.compile(
    r'//.*|/\*[\s\S]*?\*/|(?:Error|console\.\w+)\(.*|"(?P<text>[^"\n]*)"|`(?P<template>[^`\n]*)`'
)
_NOT_PROSE = {"Backspace", "Delete", "End", "Enter", "Escape", "Home", "Tab"}


def unmarked_in_template(source):
    source = re.sub(_TRANSLATED_BLOCK, " ", source, flags=re.DOTALL)
    arguments = [
        text
        for tag in re.findall(r"\{% (?:include|with) .*?%\}|\{\{.*?\}\}", source)
        for text in re.findall(r'(?<!date)[=:]"([^"]*)"', tag)
        if _PROSE.search(text)
    ]
    page = crawler.Document(re.sub(_TEMPLATE_CODE, " ", source).replace("application/json", ""))
    return arguments + [word for text in page.texts for word in pseudo_language.untranslated(text)]


def unmarked_in_script(source):
    """An error for the console need not be in the catalogue."""
    texts = [found["text"] or found["template"] for found in _SCRIPT_TEXT.finditer(source)]
    prose = [re.sub(r"\$\{.*?\}", "", text) for text in texts if text and text not in _NOT_PROSE]
    return [text for text in prose if _PROSE.search(text) and text not in pseudo_language.script_texts()]


def unmarked_by_file(folder, pattern, find):
    paths = (ROOT / folder).rglob(pattern)
    return {str(path.relative_to(ROOT)): found for path in paths if (found := find(path.read_text()))}


def test_no_template_has_unmarked_text():
    assert unmarked_in_template('{% if a %}<p>{% translate "One" %} two{{ b|default:"Three" }}') == [
        "Three",
        "two",
    ]
    assert unmarked_by_file("templates", "*.*", unmarked_in_template) == {}


def test_no_script_has_unmarked_text():
    assert unmarked_in_script('say(gettext("Keep jumping.", { a: "Two" }), `${b} wins it.`, "x")') == [
        "Two",
        " wins it.",
    ]
    assert unmarked_by_file("static/js", "*.js", unmarked_in_script) == {}
