# shellcheck shell=bash
# Sourced by each test, which then runs in an empty folder that is removed afterwards.
set -euo pipefail

# shellcheck disable=SC2034
consumer=$AMC_SOURCE/tests/package/consumer
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The libraries' file names end in this.
# shellcheck disable=SC2034
if [ "$AMC_SHARED" = 1 ]; then suffix=so; else suffix=a; fi

# These are the add-ons that were built.
# shellcheck disable=SC2034
read -r -a addons <<<"$AMC_ADDONS"

has_addon() {
    [[ " $AMC_ADDONS " == *" $1 "* ]]
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/output" 2>&1 || fail "$*"$'\n'"$(cat "$scratch/output")"
}

# Sets `prefix`: not the one that the build was configured for, nor even the one installed to.
install_amc() {
    prefix="$scratch/moved prefix"
    quietly cmake --install "$AMC_BUILD" --prefix "$scratch/first"
    mv "$scratch/first" "$prefix"
    export PKG_CONFIG_PATH=$prefix/$AMC_LIBDIR/pkgconfig
}

# Puts first an stb.pc that names no library, as on distributions that package only the headers.
use_header_only_stb() {
    mkdir "$scratch/stb"
    printf 'Name: stb\nDescription: headers\nVersion: 0\nCflags: %s\n' "$(pkg-config --cflags stb)" \
        >"$scratch/stb/stb.pc"
    export PKG_CONFIG_PATH=$scratch/stb:${PKG_CONFIG_PATH:-}
}

# with_flags_of MODULE COMMAND...: pkg-config escapes the space in the prefix for a shell to read.
with_flags_of() {
    local flags
    flags=$(pkg-config --cflags --libs "$1")
    shift
    eval '"$@"' "$flags"
}

# The same for a command that does not link, where Clang warns of unused libraries.
with_cflags_of() {
    local flags
    flags=$(pkg-config --cflags "$1")
    shift
    eval '"$@"' "$flags"
}

# expect_output TEXT COMMAND...
expect_output() {
    local expected=$1 actual
    shift
    actual=$("$@") || fail "$* exited with $?"
    [ "$actual" = "$expected" ] || fail "$* printed '$actual', not '$expected'"
}

# The three programs of consumer/, built in a folder.
check_consumers() {
    expect_output "3 frames" "$1/logic" --frames 3
    expect_output "fell 5 units" "$1/server" --frames 60
    expect_output "1 body, 1 sprite" "$1/game" --headless --frames 3 --screenshot game.png
    [[ $(readelf -d "$1/logic") != *chipmunk* ]] || fail "a program on core loads Chipmunk"
    [[ $(readelf -d "$1/server") != *SDL* ]] || fail "a program on physics loads SDL"
    [[ $(readelf -d "$1/game") != *mixer* ]] || fail "a program without audio loads SDL2_mixer"
    [[ $(readelf -d "$1/game") != *expat* ]] || fail "a program without levels loads Expat"
    [[ $(readelf -d "$1/game") != *libmpi* ]] || fail "a program without a batch loads MPI"
}

# With no device, the add-on's one note is all that reaches stderr, whatever ALSA has to say.
check_jukebox() {
    expect_output "0.1 seconds" "$1/jukebox" --headless --frames 3
    expect_output $'amc: there is no audio device, so this run is silent\n0.1 seconds' \
        env SDL_AUDIODRIVER=alsa AUDIODEV=none bash -c '"$0" --frames 3 2>&1' "$1/jukebox"
}

check_explorer() {
    cp "$consumer/level.tmx" .
    expect_output "the player is 2 units above the ground" "$1/explorer" --frames 1
}
