import shutil
import subprocess

import pytest

from tests.support.servers import ROOT


@pytest.mark.skipif(
    not shutil.which("npm"),
    reason="No npm, so ESLint, tsc and node --test did not run. Install Node.js 18 or newer.",
)
def test_eslint_tsc_and_the_unit_tests_pass():
    for command in ("install", "test"):
        done = subprocess.run(["npm", command], cwd=ROOT, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
