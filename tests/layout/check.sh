# check.sh RULE TREE: prints each #include of the tree that breaks RULE.awk, and fails if there is one.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
rule=$1

# The programs of a past release are frozen, so no rule applies to them.
breaches_in() {
    (cd "$1" && find core physics render addons bench demos tests \
        -path 'tests/released/[0-9]*' -prune -o \
        \( -name '*.[ch]' -o -name '*.cpp' \) -print | sort | xargs awk -f "$here/includes.awk") |
        awk -f "$here/$rule.awk" | sort
}

# expect_breach FILE:HEADER...: a tree of these files, each of which includes its header if it has
# one, breaks the rule.
expect_breach() {
    local tree entry found
    tree=$(mktemp -d)
    mkdir "$tree"/{core,physics,render,addons,bench,demos,tests}
    for entry in "$@"; do
        mkdir -p "$tree/$(dirname "${entry%:*}")"
        echo "${entry#*:}" | sed 's/^./#include &/' >>"$tree/${entry%:*}"
    done
    found=$(breaches_in "$tree")
    rm -r "$tree"
    [ -n "$found" ] || { echo "FAILED: $rule did not refuse $*" >&2 && exit 1; }
}

case $rule in
system_headers)
    expect_breach 'core/src/a/a.c:<unistd.h>'
    expect_breach 'addons/x/src/a.c:<unistd.h>'
    expect_breach 'tests/a.c:"sys/time.h"'
    ;;
cycles)
    expect_breach 'core/src/a/a.h:"b/b.h"' 'core/src/b/b.h:"c/c.h"' 'core/src/c/c.h:"a/a.h"'
    expect_breach 'physics/src/a.h:"b/c/c.h"' 'physics/src/b/c/c.h:"../../a.h"'
    expect_breach 'addons/x/src/a/a.h:"b/b.h"' 'addons/x/src/b/b.h:"a/a.h"'
    ;;
private_headers)
    expect_breach 'physics/src/a.c:"b/b.h"' 'core/src/b/b.h:'
    expect_breach 'core/internal/a.h:"../src/b.h"' 'core/src/b.h:'
    expect_breach 'bench/a.c:"b/b.h"' 'physics/src/b/b.h:'
    expect_breach 'demos/a.c:"b.h"' 'core/internal/b.h:'
    expect_breach 'addons/x/src/a.c:<b.h>' 'core/internal/b.h:'
    expect_breach 'addons/x/src/a.c:"../../y/src/b.h"' 'addons/y/src/b.h:'
    expect_breach 'addons/x/include/a.h:"b.h"' 'addons/x/src/b.h:'
    expect_breach 'render/src/a.c:<b.h>' 'addons/x/include/b.h:'
    ;;
esac

breaches=$(breaches_in "$2")
[ -z "$breaches" ] || { echo "$breaches" && exit 1; }
