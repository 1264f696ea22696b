"""Joins static files, because a browser fetches only six at a time, and each round trip is slow on a phone.

A style sheet takes in those that it imports. A pack holds many modules, each as a function that runs once,
when the module is first imported. The module's own file then only calls that function, so it keeps its
address, its exports and its one set of variables, whichever page or worker imports it.
"""

import posixpath
import re
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

# Each lists its modules, and leaves out what an earlier one holds.
PACKS = ("js/packs/front.js", "js/packs/table.js", "js/packs/game.js", "js/packs/background.js")

_CSS_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.MULTILINE)
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_COMMENT = re.compile(r"^[ \t]*(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)
_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";\n', re.MULTILINE)
_LAZY_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export (const|let|class|(?:async )?function\*?) (\w+|\[[\w, ]+\])", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import |export |(?:const [^=]+= )?await ).*|import\.meta", re.MULTILINE)
_ONCE = "const $once = (run, exports) => () => (exports ??= run());"


class CannotJoinError(ValueError):
    pass


def join_style_sheets(sheets: dict[str, str]) -> dict[str, str]:
    """The new text of each that imports others. They are in one folder, so their addresses still hold."""

    def whole(name: str) -> str:
        text = _CSS_COMMENT.sub("", sheets[name])
        return _CSS_IMPORT.sub(lambda found: whole(_resolve(name, found[1])), text)

    return {name: whole(name) for name, text in sheets.items() if _CSS_IMPORT.search(text)}


@dataclass(frozen=True)
class _Module:
    pack: str
    # Each imported file, with its names: the exported one, and the local one.
    imports: list[tuple[str, list[tuple[str, str]]]]
    constants: list[str]
    # An importer must see an `export let` change, so that is declared outside the module's function.
    variables: list[str]
    body: str


def join_modules(scripts: dict[str, str], packs: tuple[str, ...] = PACKS) -> dict[str, str]:
    """The new text of the packs, and of the modules in them."""
    modules: dict[str, _Module] = {}
    joined: dict[str, str] = {}
    for pack in packs:
        added = _read_all(pack, scripts, modules)
        outside = {source for name in added for source, _ in modules[name].imports}.difference(added)
        lines = [_import_line(pack, source, modules[source]) for source in sorted(outside)]
        joined[pack] = "\n".join([*lines, _ONCE, *(_definition(name, modules) for name in added)])
        joined |= {name: _caller(name, modules[name]) for name in added}
    _check(modules)
    return joined


def _read_all(pack: str, scripts: dict[str, str], modules: dict[str, _Module]) -> list[str]:
    """Adds to `modules` what the pack lists and all that this imports, and gives the new names."""
    waiting, added = [_resolve(pack, path) for path in _LAZY_IMPORT.findall(scripts[pack])], []
    while waiting:
        if (name := waiting.pop()) not in modules:
            modules[name] = _read(name, scripts[name], pack)
            added.append(name)
            waiting += [source for source, _ in modules[name].imports]
    return added


def _read(name: str, text: str, pack: str) -> _Module:
    text = _COMMENT.sub("", text)
    imports = [
        (
            _resolve(name, path),
            [(one, alias or one) for one, alias in re.findall(r"(\w+)(?: as (\w+))?", names)],
        )
        for names, path in _IMPORT.findall(text)
    ]
    exports = [(kind, one) for kind, names in _EXPORT.findall(text) for one in re.findall(r"\w+", names)]
    body = _EXPORT.sub(lambda found: found[2] if found[1] == "let" else f"{found[1]} {found[2]}", text)
    body = _IMPORT.sub("", body)
    if found := _UNSUPPORTED.search(body):
        raise CannotJoinError(f"{name} cannot be in a pack, because of: {found[0]}")
    body = _LAZY_IMPORT.sub(lambda lazy: f'import("{_path(pack, _resolve(name, lazy[1]))}")', body)
    constants = [one for kind, one in exports if kind != "let"]
    return _Module(pack, imports, constants, [one for kind, one in exports if kind == "let"], body)


def _definition(name: str, modules: dict[str, _Module]) -> str:
    module = modules[name]
    lines = [f"export let {variable};" for variable in module.variables]
    lines.append(f"export const {_function(name)} = $once(() => {{")
    for source, names in module.imports:
        known = modules[source]
        for one, local in names:
            if one not in known.constants and not (one == local and one in known.variables):
                raise CannotJoinError(f"{name} cannot be in a pack, because it imports {one} from {source}.")
        taken = (one if one == local else f"{one}: {local}" for one, local in names if one in known.constants)
        lines.append(f"const {{ {', '.join(taken)} }} = {_function(source)}();")
    return "\n".join([*lines, module.body, f"return {{ {', '.join(module.constants)} }};", "});"])


def _caller(name: str, module: _Module) -> str:
    return (
        f"{_import_line(name, name, module)}\n"
        f"export const {{ {', '.join(module.constants)} }} = {_function(name)}();\n"
        f"export {{ {', '.join(module.variables)} }};\n"
    )


def _check(modules: dict[str, _Module]) -> None:
    variables = [variable for module in modules.values() for variable in module.variables]
    if len(variables) != len(set(variables)):
        raise CannotJoinError(f"Two modules in packs have an `export let` of one name: {variables}")
    graph = {name: [source for source, _ in module.imports] for name, module in modules.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        raise CannotJoinError(f"These modules import each other: {error.args[1]}") from None


def _import_line(importer: str, name: str, module: _Module) -> str:
    names = ", ".join([_function(name), *module.variables])
    return f'import {{ {names} }} from "{_path(importer, module.pack)}";'


def _function(name: str) -> str:
    return "$" + name.removesuffix(".js").replace("/", "$").replace("-", "_")


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _path(importer: str, source: str) -> str:
    path = posixpath.relpath(source, posixpath.dirname(importer))
    return path if path.startswith(".") else f"./{path}"
