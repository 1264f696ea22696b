"""An article, which is written in English. Each paragraph, heading and caption is a text to translate."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token

CONTENT = Path(__file__).parent / "content"
CONTEXT = "guide"

markdown = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
_OWN_ANCHOR = re.compile(r"\s*\{#([a-z0-9-]+)\}$")
_INCLUDE = re.compile(r"^\{include ([a-z-]+)\}$", re.MULTILINE)
_PLACEHOLDER_ALONE = re.compile(r"\{[a-z-]+\}")
_WORDED_KEYS = ("title", "heading", "description", "summary", "groups", "caption", "alternative")

Translate = Callable[[str], str]


def parse(name: str, translate: Translate) -> tuple[dict[str, Any], list[Token]]:
    """Its front matter and its tokens. A heading has its anchor as `id`, and a figure its keys as `meta`."""
    text = _INCLUDE.sub(lambda found: _read(f"rules/parts/{found[1]}"), _read(name))
    front_matter, body = text.removeprefix("+++\n").split("+++\n", 1)
    details, tokens = _keys(front_matter, translate), markdown.parse(body)
    for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        if token.type == "fence":
            token.meta = _keys(token.content, translate)
        if token.type != "inline" or _PLACEHOLDER_ALONE.fullmatch(token.content):
            continue
        english = " ".join(_OWN_ANCHOR.sub("", token.content).split())
        if before.type == "heading_open":
            # From the English, so that a link to a section works in every language.
            own = _OWN_ANCHOR.search(token.content)
            before.attrSet("id", own[1] if own else slugify(english))
        token.children = markdown.parseInline(translate(english))[0].children
    return details, tokens


def names() -> list[str]:
    paths = [*CONTENT.glob("*.md"), *CONTENT.glob("rules/*.md")]
    return sorted(path.relative_to(CONTENT).with_suffix("").as_posix() for path in paths)


def texts(name: str) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    parse(name, note)
    return found


def _read(name: str) -> str:
    return (CONTENT / f"{name}.md").read_text(encoding="utf-8")


def _keys(toml: str, translate: Translate) -> dict[str, Any]:
    def worded(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: translate(text) for key, text in value.items()}
        return [translate(text) for text in value] if isinstance(value, list) else translate(value)

    keys = tomllib.loads(toml)
    return {key: worded(value) if key in _WORDED_KEYS else value for key, value in keys.items()}
