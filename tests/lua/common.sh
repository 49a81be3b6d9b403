# shellcheck shell=bash
# Each shell test sources this, and then works in a scratch folder of its own, without a display.
set -euo pipefail
here=$AMC_SOURCE/tests/lua
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
unset DISPLAY WAYLAND_DISPLAY
export XDG_DATA_HOME=$scratch/data SDL_AUDIODRIVER=dummy PATH=$AMC_BUILD/bin:$PATH

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS COMMAND...: the command ends with that status. It leaves its output in `out` and `err`.
expect() {
    local status=0
    "${@:2}" >out 2>err </dev/null || status=$?
    [ "$status" = "$1" ] || fail "${*:2} ended with $status, and not $1: $(cat out err)"
}

# has FILE TEXT...: the file has each of the texts.
has() {
    local text
    for text in "${@:2}"; do grep -qF -- "$text" "$1" || fail "$1 lacks '$text': $(head -n 60 "$1")"; done
}

# await FILE TEXT: waits until a running program has written the text.
await() {
    local tries
    for ((tries = 0; tries < 3000; tries++)); do
        grep -qsF -- "$2" "$1" && return
        sleep 0.02
    done
    fail "$1 never had '$2': $(cat "$1")"
}
