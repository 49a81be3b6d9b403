# Takes C files by their paths from the top of the tree. It prints "FILE:LINE HEADER" for each
# #include, where HEADER is a path from the top too, or <NAME> for a header from outside the tree.

function normalised(path) {
    while (sub(/[^\/]+\/\.\.\//, "", path) || sub(/\/\.\//, "/", path)) {}
    return path
}

# The search covers every folder that some target has on its path, and so more than any one file may
# use. The other rules decide what it may.
function resolved(name, from,    folder, top, count, roots, i, path) {
    folder = top = from
    sub(/\/[^\/]*$/, "", folder)
    match(top, /^(addons\/)?[^\/]*/)
    top = substr(top, 1, RLENGTH)
    count = split(folder " " top "/src " top "/program " top " core/include physics/include render/include " \
                  "core/internal core core/src physics/src render/src bench demos tests" \
                  addon_headers, roots, " ")
    for (i = 1; i <= count; i++) {
        path = normalised(roots[i] "/" name)
        # A header in angle brackets is never looked for beside the file.
        if (path in files && (i > 1 || /include[ \t]*"/)) return path
    }
    return "<" name ">"
}

BEGIN {
    for (i = 1; i < ARGC; i++) {
        files[ARGV[i]]
        if (match(ARGV[i], /^addons\/[^\/]*\/(include|src)/))
            addon_headers = addon_headers " " substr(ARGV[i], 1, RLENGTH)
    }
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    split($0, parts, /["<>]/)
    print FILENAME ":" FNR, resolved(parts[2], FILENAME)
}
