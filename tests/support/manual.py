"""The manual's commands and files, so that tests run them as printed."""

import re

from tests.support.servers import ROOT


def block(containing: str, replacing: dict[str, str], page: str = "hosting.md") -> str:
    """The one code block with these words, with its paths and ports changed."""
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    [text] = [text for text in blocks if containing in text]
    for theirs, ours in replacing.items():
        assert theirs in text, theirs
        text = text.replace(theirs, ours)
    return str(text)
