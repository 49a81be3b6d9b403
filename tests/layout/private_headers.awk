# Each part of the tree may include only the parts that are listed for it. The tests may include any.

BEGIN {
    public = "core/include|physics/include|render/include|addons/[a-z]+/include"
    may["core/include"] = "core/include"
    may["core/internal"] = "core/include|core/internal"
    may["core/src"] = "core"
    may["physics/include"] = "core/include|physics/include"
    may["physics/src"] = "core/include|core/internal|physics"
    may["render/include"] = "core/include|render/include"
    may["render/src"] = "core/include|core/internal|render"
    may["bench"] = public "|bench"
    may["demos"] = public "|demos"
}

# An add-on sees public headers, and its src/ and program/ see the add-on too.
match($1, /^addons\/[a-z]+/) {
    addon = substr($1, 1, RLENGTH)
    may[addon "/include"] = public
    may[addon "/src"] = may[addon "/program"] = public "|" addon
}

$2 !~ /^</ {
    for (part in may)
        if (index($1, part "/") == 1 && $2 !~ "^(" may[part] ")/")
            print $1 ": " part "/ may not include " $2
}
