import doctest
import re

import pytest
from django.utils.text import slugify

from tests.support.servers import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text()):
        page = path.parent / target if target else path
        assert page.exists(), target
        if anchor:
            assert anchor in map(slugify, re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)), anchor


def test_the_python_examples_run():
    text = (ROOT / "docs" / "python.md").read_text().replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert results.attempted > 0
    assert results.failed == 0


def test_every_setting_is_documented():
    names = re.findall(
        r'"((?:CROWNHEAD|DATABASE|REDIS)_[A-Z_]+)"', (ROOT / "site_config/settings.py").read_text()
    )
    reference = (ROOT / "docs" / "settings.md").read_text()
    assert [name for name in names if f"`{name}`" not in reference] == []
