import re
import shutil
import subprocess

import pytest

from site_config.catalogues.source import source_text
from tests.support.servers import ROOT

# The first text of a call, which follows any context.
MARKED = re.compile(r'(?:\bn?gettext\(|\bpgettext\("\w+",)\s*"([^"]+)"')


def test_the_catalogue_has_every_text_that_a_script_marks():
    found = {
        (path, message.id[0] if message.pluralizable else message.id)
        for message in source_text()
        for path, _ in message.locations
        if path.endswith(".js") and path != "static/js/i18n.js"
    }
    marked = set()
    for path in ROOT.glob("static/js/**/*.js"):
        code = re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)
        texts = MARKED.findall(code)
        assert len(texts) == len(re.findall(r"(?<!\.)\b[np]?gettext\(", code)), path
        marked |= {(path.relative_to(ROOT).as_posix(), text) for text in texts}
    assert found == marked


@pytest.mark.skipif(
    not shutil.which("npm"),
    reason="No npm, so ESLint, tsc and node --test did not run. Install Node.js 18 or newer.",
)
def test_eslint_tsc_and_the_unit_tests_pass():
    for command in ("install", "test"):
        done = subprocess.run(["npm", command], cwd=ROOT, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
