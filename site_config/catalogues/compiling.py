"""Turns catalogues into the files that Django reads. The wheel's build runs this too, with only Babel."""

from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile

from babel.messages import Catalog, Message, mofile, pofile


def read(path: Path) -> Catalog:
    return pofile.read_po(BytesIO(path.read_bytes()))


def is_for_scripts(message: Message) -> bool:
    return any(path.endswith(".js") for path, _ in message.locations)


def compile_changed(folder: Path) -> None:
    """Scripts are sent only their own text. A wheel has no `.po` files, so nothing is written in it."""
    for source in folder.glob("*/LC_MESSAGES/django.po"):
        for_scripts = source.with_name("djangojs.mo")
        if for_scripts.exists() and for_scripts.stat().st_mtime > source.stat().st_mtime:
            continue
        catalogue = read(source)
        _write(catalogue, source.with_suffix(".mo"))
        for message in list(catalogue):
            if message.id and not is_for_scripts(message):
                catalogue.delete(message.id, message.context)
        _write(catalogue, for_scripts)


def _write(catalogue: Catalog, path: Path) -> None:
    """A server that starts beside this one never reads half a file."""
    with NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        mofile.write_mo(file, catalogue)
    Path(file.name).chmod(0o644)
    Path(file.name).replace(path)
