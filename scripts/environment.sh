# Sourced by the other scripts: makes .venv, and installs the project when its requirements have changed.

root=$(CDPATH='' cd -- "$(dirname "$0")/.." && pwd)
venv="$root/.venv"

find_python() {
    for candidate in ${PYTHON:-} python3 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Crownhead needs Python 3.11 or newer, and none is on PATH. Install one, or name it in PYTHON." >&2
    return 1
}

# $1 is the extras to install, like "[dev]", or "".
prepare_environment() {
    if [ ! -x "$venv/bin/pip" ] || ! "$venv/bin/python" -c '' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear "$venv"
    fi
    stamp="$venv/installed$1"
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into .venv. The first time takes a minute or two."
        (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".$1")
        echo "$wanted" > "$stamp"
    fi
}
