# Each installed header compiles alone, as strict C and as C++, and links from C++.
. "$(dirname "$0")/common.sh"
install_amc

printf '#include <amc/%s.h>\n' core physics render "${addons[@]}" >all.h
with_cflags_of amc "$CC" -M all.h >reached

strict=(-Wall -Wextra -Wpedantic -Werror)
for header in "$prefix"/include/amc/*.h; do
    name=$(basename "$header" .h)
    printf '#include <amc/%s.h>\n' "$name" "$name" >"$name.c"
    # An empty file is not C.
    echo 'extern int unused;' >>"$name.c"
    if grep -qE '^[a-z].*\);$' "$header"; then
        grep -q '^AMC_BEGIN_DECLS' "$header" || fail "$name.h has no C linkage"
    fi
    grep -qF "amc/$name.h" reached || fail "$name.h is not gathered by its library's header"
done
with_cflags_of amc "$CC" -std=c11 "${strict[@]}" -fsyntax-only ./*.c
with_cflags_of amc "${CXX:-c++}" -std=c++11 "${strict[@]}" -fsyntax-only -x c++ ./*.c

with_flags_of amc "${CXX:-c++}" -std=c++11 "${strict[@]}" "$consumer/game.cpp" -o game
expect_output "1 body" ./game --headless --frames 3
