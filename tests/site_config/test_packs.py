import shutil
import subprocess

import pytest
from django.conf import settings

from site_config import packs, static_files

SCRIPTS = {
    "js/packs/one.js": 'export const modules = () => [import("../main.js")];\n',
    "js/packs/two.js": 'export const modules = () => [import("../later/page.js")];\n',
    "js/counter.js": """/**
 * A comment.
 */
export let [count] = [0];
export function add() {
  count += 1;
}
console.log("counter");
""",
    "js/main.js": """import { add as step, count } from "./counter.js";
step();
console.log("main", count);
export const load = () => import("./later/page.js");
""",
    "js/later/page.js": """import { add, count } from "../counter.js";
add();
console.log("page", count);
""",
    "js/outside.js": """import { count } from "./counter.js";
console.log("outside", count);
await (await import("./main.js")).load();
console.log("outside", count);
""",
}
PACKS = ("js/packs/one.js", "js/packs/two.js")


@pytest.mark.skipif(not shutil.which("node"), reason="Needs Node.js")
def test_joined_modules_run_once_when_first_imported_and_share_their_variables(tmp_path):
    joined = packs.join_modules(SCRIPTS, PACKS)
    assert "count += 1" in joined["js/packs/one.js"]
    assert not any("count += 1" in joined[name] for name in ("js/counter.js", "js/packs/two.js"))
    for name, text in (SCRIPTS | joined | {"package.json": '{"type": "module"}'}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    said = subprocess.check_output(["node", tmp_path / "js/outside.js"], text=True)
    assert said.splitlines() == ["counter", "outside 0", "main 1", "page 2", "outside 2"]


@pytest.mark.parametrize(
    "line",
    [
        "export default 1;",
        'import * as all from "./counter.js";',
        'import { count as other } from "./counter.js";',
        'import "./main.js";',
        "const answer = await fetch('/');",
        "console.log(import.meta.url);",
        "export let count;",
    ],
)
def test_a_module_that_would_change_its_meaning_is_refused(line):
    with pytest.raises(packs.CannotJoinError):
        packs.join_modules(SCRIPTS | {"js/main.js": f"{line}\n"}, PACKS)


def test_the_sites_own_packs_can_be_joined():
    root = settings.ASSETS_DIR / "static"
    scripts = {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in root.rglob("*.js")}
    assert {"js/board/board.js", "js/match/page.js"} <= packs.join_modules(scripts).keys()


def test_a_style_sheet_takes_in_what_it_imports_in_order():
    sheets = {
        "css/a.css": '@import "b.css";\na {}',
        "css/b.css": '@import "c.css";\nb {}',
        "css/c.css": "c {}",
    }
    assert packs.join_style_sheets(sheets)["css/a.css"] == "c {}\nb {}\na {}"


def test_the_files_of_the_release_before_stay_for_pages_that_are_still_open(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "join_modules", lambda scripts: {})
    (source := tmp_path / "source" / "js").mkdir(parents=True)
    settings.STATIC_ROOT, settings.STATICFILES_DIRS = tmp_path / "root", [source.parent]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = settings.STORAGES | {
        "staticfiles": {"BACKEND": "site_config.static_files.ModuleStorage"}
    }
    for release in "123":
        (source / "page.js").write_text(release)
        static_files.collect()
    assert {path.read_text() for path in settings.STATIC_ROOT.glob("js/page.*.js")} == {"2", "3"}
