"""A script that is written into the page. The Content-Security-Policy allows it by its hash."""

import hashlib
from base64 import b64encode
from pathlib import Path


def read(path: Path) -> str:
    """Without its indentation and its lines of comment, which every page would carry."""
    lines = map(str.strip, path.read_text(encoding="utf-8").splitlines())
    return "\n".join(line for line in lines if line and not line.startswith(("//", "/*", "*")))


def policy_source(script: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
