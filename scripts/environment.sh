# Sourced by the other scripts: makes .venv, and installs the project when its requirements have changed.

root=$(CDPATH='' cd -- "$(dirname "$0")/.." && pwd)
venv="$root/.venv"

needs="Crownhead needs CPython 3.11 to 3.14, on a system that the README lists."

# Fails, and prints why, if the Python $1 will not do.
check_python() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3,))' >/dev/null 2>&1 || {
        echo "it does not run as Python 3"
        return 1
    }
    "$1" "$root/scripts/check_python.py" 2>&1
}

find_python() {
    reasons=""
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        command -v "$candidate" >/dev/null || continue
        if reason=$(check_python "$candidate"); then
            echo "$candidate"
            return
        fi
        reasons="$reasons
  $candidate: $reason."
    done
    echo "$needs None on PATH will do. PYTHON can name one that is elsewhere.$reasons" >&2
    return 1
}

installation_of() {
    "$1" -c 'import os, sys; print(os.path.realpath(sys.base_prefix), sys.version)'
}

can_keep_venv() {
    [ -x "$venv/bin/pip" ] && check_python "$venv/bin/python" >/dev/null || return 1
    [ -z "${PYTHON:-}" ] || [ "$(installation_of "$PYTHON")" = "$(installation_of "$venv/bin/python")" ]
}

# $1 is the extras to install, like "[dev]", or "".
prepare_environment() {
    if [ -n "${PYTHON:-}" ] && ! reason=$(check_python "$PYTHON"); then
        echo "PYTHON names $PYTHON, but $reason. $needs" >&2
        return 1
    fi
    if ! can_keep_venv; then
        python=${PYTHON:-$(find_python)}
        echo "Making .venv with $python."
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
