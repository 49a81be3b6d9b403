# The programs of each release build against the installed package, and pass their own checks.
. "$(dirname "$0")/../package/common.sh"
install_amc
cd "$AMC_SOURCE/tests/released"
quietly sha256sum --check --strict SHA256SUMS

# Without these flags, a call whose function has gone or changed would draw only a warning.
strict=(-std=c11 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types
    -Werror=int-conversion)
with_flags_of amc "$CC" "${strict[@]}" 1.0.0/game.c -o "$scratch/game"
with_flags_of amc-physics "$CC" "${strict[@]}" 1.0.0/simulation.c -o "$scratch/simulation"

cd "$scratch"
TMPDIR=$scratch ./game
./simulation
