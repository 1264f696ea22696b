"""Puts the compiled catalogues in the wheel, in place of their sources."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        runpy.run_path(str(root / "site_config/catalogues/compiling.py"))["compile_changed"](root / "locale")
        for path in root.glob("locale/*/LC_MESSAGES/*.mo"):
            build_data["force_include"][str(path)] = (
                f"site_config/_assets/{path.relative_to(root).as_posix()}"
            )
