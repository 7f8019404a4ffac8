# Sourced by play and test, with $root set. `set_up PURPOSE` makes the environment ready, and
# sets $bin to the folder of its programs.

# A Mac without the developer tools has a python3 beside xcode-select that only offers to fetch them.
is_stub() {
    place=$(command -v "$1") && [ -x "${place%/*}/xcode-select" ] &&
        ! "${place%/*}/xcode-select" -p </dev/null >/dev/null 2>&1
}

set_up() {
    for python in "$root/.venv/bin/python" "$root/.venv/Scripts/python.exe" python3 python py \
        python3.14 python3.13 python3.12 python3.11 ""; do
        is_stub "$python" && continue
        "$python" -I -S -c 'import sys; sys.exit(sys.version_info < (3, 8))' </dev/null >/dev/null 2>&1 && break
    done
    if [ -z "$python" ]; then
        echo "Toastmaster needs Python. Install 3.13 from https://www.python.org and try again." >&2
        exit 2
    fi
    # Standard input and output belong to the program.
    "$python" -I "$root/scripts/bootstrap.py" "$1" </dev/null >&2 || exit
    bin=$root/.venv/bin
    [ -d "$bin" ] || bin=$root/.venv/Scripts
}
