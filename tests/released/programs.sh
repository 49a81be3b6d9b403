# The programs of each release build against the installed package, and pass their own checks.
. "$(dirname "$0")/../package/common.sh"
install_amc
cd "$AMC_SOURCE/tests/released"
quietly sha256sum --check --strict SHA256SUMS

# Without these flags, a call whose function has gone or changed would draw only a warning.
strict=(-std=c11 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types
    -Werror=int-conversion)

# run PROGRAM MODULE [ARGUMENT...]: builds a program with that module's flags, and runs it.
run() {
    with_flags_of "$2" "$CC" "${strict[@]}" "$AMC_SOURCE/tests/released/$1.c" -o program
    TMPDIR=$scratch ./program "${@:3}" || fail "$1.c exited with $?"
}

cp -r 1.1.0/saves 1.1.0/level.tmx "$scratch"
cd "$scratch"
run 1.0.0/game amc
run 1.0.0/simulation amc-physics
run 1.1.0/logic amc-core saves
run 1.1.0/simulation amc-physics
# This writes the image that the level's tileset names.
run 1.1.0/picture amc-render
for addon in audio batch level; do
    if has_addon $addon; then run 1.1.0/$addon amc-$addon; fi
done

# The script reads a save that its release wrote, and replays that release's recording.
if [ -x "$AMC_BUILD/bin/amc-lua" ]; then
    cp -r "$AMC_SOURCE"/tests/released/1.1.0/script* .
    expect_output passed "$prefix/bin/amc-lua" script.lua --headless --saves script-saves --screenshot script.png
    expect_output passed "$prefix/bin/amc-lua" script.lua --headless --replay script.amcr
fi
