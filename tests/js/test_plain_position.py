"""The front page reads a plain position itself, and must then agree with the server."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from games.engine import Ruleset
from games.templatetags.boards import describe

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="No Node.js. Install version 18 or newer.")

READ = """
import { readFileSync } from "node:fs";
import { readPlainPosition } from "./static/js/setup/plain-position.js";
const [rulesets, cases] = JSON.parse(readFileSync(0));
console.log(JSON.stringify(cases.map((fields) => readPlainPosition(rulesets, fields))));
"""
PLAIN = [
    {"fen": "B:W18,K30:B14,15"},
    {"fen": "", "quiet": "4"},
    {"fen": "W:W22:B10,17,18", "ruleset": "brazilian"},
]
LEFT_TO_THE_SERVER = [
    {"fen": "b:w18,k30:b14,15"},
    {"fen": "soon"},
    {"fen": "B:W99:B1,2"},
    {"fen": "B:W:B1"},
    {"fen": "B:W1,2:B1,3"},
    {"fen": "B:W2,20:B9,10"},
    {"fen": f"B:W32:B{','.join(map(str, range(1, 14)))}"},
    {"fen": "B:W8,11:B4"},
    {"fen": "B:W18,K30:B14,15", "quiet": "20"},
    {"fen": describe(Ruleset("brazilian"))["start"]["fen"]},
]


@pytest.mark.django_db
def test_only_a_plain_position_is_read_in_the_browser(client) -> None:
    usual = {"ruleset": "american", "draws": "standard", "quiet": ""}
    cases = [usual | fields for fields in PLAIN + LEFT_TO_THE_SERVER]
    node = subprocess.run(
        ["node", "--input-type=module", "--eval", READ],
        input=json.dumps([{ruleset: describe(ruleset) for ruleset in Ruleset}, cases]),
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    readings = json.loads(node.stdout)
    assert readings[len(PLAIN) :] == [None] * len(LEFT_TO_THE_SERVER)
    for fields, reading in zip(cases[: len(PLAIN)], readings, strict=False):
        assert reading | {"fields": fields} == client.get("/games/new/preview/", fields).json()
