# The example in docs/simulations.md drives a world from Python, as printed.
. "$(dirname "$0")/common.sh"
install_amc

# block MARK: the last block of the page's section on Python that opens with that mark.
block() {
    sed -n '/^## From Python/,$p' "$AMC_SOURCE/docs/simulations.md" |
        awk -v mark="\`\`\`$1" '/^```/ { open = !open; inside = open && $0 == mark; next } inside'
}

block c >cart_pole.c
block python >balance.py
[ "$(cat cart_pole.c balance.py | wc -l)" -le 40 ] || fail "the example has more than 40 lines"
with_flags_of amc-physics "$CC" -std=c11 -Wall -Werror -shared -fPIC cart_pole.c -o cart_pole.so
[[ $(readelf -d cart_pole.so) == *libamc-core.so* ]] || fail "the example does not use the shared library"
expect_output "$(block "" | grep -v '^\$ ')" python3 balance.py
